"""Downloading a file with pooch, into memory, so that a failure leaves nothing on the disk."""

import io
import time
from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from isogloss.runtime.connection import bare_address, is_loopback
from isogloss.runtime.errors import IsoglossError, reason_of
from isogloss.runtime.progress import step

_TOTAL_SECONDS = 1800.0
_AGAIN = "Run the command again: finished files are kept."
_ELSEWHERE = "Try again, or name a true copy with --mirror."


def download(url: str, most_bytes: int, *, size: int | None = None, timeout: float = 30) -> bytes:
    """Return the file at `url`.

    `size` is the length of the progress bar, and `timeout` the seconds of silence to put up with.
    """
    import pooch
    import requests

    place, host = bare_address(url), urlsplit(url).hostname or ""
    fetch = pooch.HTTPDownloader(
        chunk_size=1 << 14,
        timeout=timeout,
        headers={"Accept-Encoding": "identity"},
        # A proxy cannot reach this machine's own servers.
        proxies={"no_proxy": host} if is_loopback(host) else None,
    )
    try:
        with step(f"Downloading {place.rpartition('/')[2]}", size) as advance:
            fetch(url, content := _CappedBuffer(most_bytes, advance), None)
        return content.getvalue()
    except OverflowError:
        cause, fix = f"This is larger than the expected {most_bytes:,} bytes.", _ELSEWHERE
    except requests.HTTPError as error:
        status, reason = error.response.status_code, error.response.reason
        cause = f"The server answered {status} {reason}."
        moved = "The file may have moved: name a copy with --mirror."
        fix = _AGAIN if status >= 500 or status == 429 else moved
    except (requests.Timeout, TimeoutError):
        cause, fix = "The server took too long.", _AGAIN
    except requests.ConnectionError as error:
        cause = f"There is no connection: {reason_of(_first_cause(error))}."
        fix = "Check the network, or name a copy with --mirror."
    except ValueError:
        # The error is not repeated, because it quotes the address with its password.
        cause = "This address, or the proxy in ALL_PROXY, HTTPS_PROXY or HTTP_PROXY, is unusable."
        fix = 'Correct it. For a socks5:// proxy, install the package "PySocks".'
    except OSError as error:
        cause, fix = f"The download broke off: {reason_of(_first_cause(error))}.", _AGAIN
    raise IsoglossError(cause, fix, file=place)


class _CappedBuffer(io.BytesIO):
    """Receives a download, and ends it when it grows too large or takes too long."""

    def __init__(self, most_bytes: int, advance: Callable[[int], object]) -> None:
        super().__init__()
        self._most_bytes, self._advance = most_bytes, advance
        self._deadline = time.monotonic() + _TOTAL_SECONDS

    def write(self, chunk: Any, /) -> int:
        if self.tell() + len(chunk) > self._most_bytes:
            raise OverflowError
        if time.monotonic() > self._deadline:
            raise TimeoutError
        self._advance(len(chunk))
        return super().write(chunk)


def _first_cause(error: BaseException) -> BaseException:
    """Return the system's own error, which requests wraps in several of its own."""
    while inner := error.__cause__ or error.__context__:
        error = inner
    return error
