"""A server's address and headers, and the secrets among them.

Servers often quote a wrong key or token in their errors. A `Connection` therefore lists each
secret in the forms in which it may come back, and hides them in any text that is shown or stored.
"""

import base64
import ipaddress
import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from urllib.parse import SplitResult, parse_qsl, unquote, urlsplit

from isogloss.runtime.errors import IsoglossError

#: Headers are given by name, or as lines of the form ``Name: value``.
Headers = Mapping[str, str] | Iterable[str]

_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_VALUE = re.compile(r"[\t -~]*")


@dataclass(frozen=True, slots=True)
class Connection:
    #: The address without credentials or query, fit for messages.
    address: str
    is_loopback: bool
    url: str = field(repr=False)
    headers: dict[str, str] = field(repr=False)
    secrets: frozenset[str] = field(repr=False)

    def without_secrets(self, text: str) -> str:
        longest_first = sorted(self.secrets, key=len, reverse=True)
        pattern = "|".join(map(re.escape, longest_first))
        return re.sub(pattern, "[hidden]", text) if pattern else text


def connection_to(url: str, headers: Headers | None) -> Connection:
    if (parts := split_address(url)) is None:
        raise IsoglossError(
            "The endpoint's address is not a valid http:// or https:// address.",
            "Give one such as http://localhost:5005/model/parse.",
        )
    sent = _checked(headers or {})
    secrets = {parts.query, *(value for _, value in parse_qsl(parts.query))}
    for value in sent.values():
        # A server may echo the token alone, without "Bearer" or the cookie's name.
        secrets |= {value, *(piece for piece in re.split("[ ;,=]", value) if len(piece) > 6)}
        secrets.update(value.split()[-1:])
    if parts.username or parts.password:
        user, password = unquote(parts.username or ""), unquote(parts.password or "")
        secrets |= {password or user, base64.b64encode(f"{user}:{password}".encode()).decode()}
    escaped = {json.dumps(secret)[1:-1] for secret in secrets}
    secrets |= escaped | {secret.replace("/", r"\/") for secret in escaped}
    return Connection(
        address=bare_address(url),
        is_loopback=is_loopback(parts.hostname or ""),
        url=url,
        headers=sent,
        secrets=frozenset(filter(None, secrets)),
    )


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def split_address(url: str) -> SplitResult | None:
    """Split a valid http:// or https:// address, and return None for anything else."""
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        return None
    return parts if valid and " " not in url and url.isprintable() else None


def bare_address(url: str) -> str:
    """Return the address without its credentials and query."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"


def _checked(headers: Headers) -> dict[str, str]:
    lines = [headers] if isinstance(headers, str) else headers
    if isinstance(lines, Mapping):
        lines = [f"{name}:{value}" for name, value in lines.items()]
    checked = {}
    for number, line in enumerate(lines, 1):
        name, colon, value = (part.strip() for part in line.partition(":"))
        if not (colon and _NAME.fullmatch(name) and _VALUE.fullmatch(value)):
            raise IsoglossError(
                f"Header {number} cannot be sent.",
                'Write it as "Name: value", on one line and in ASCII.',
            )
        checked[name] = value
    return checked
