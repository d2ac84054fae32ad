"""What all users of Hugging Face's transformers need. It comes with the neural extra."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module


@contextmanager
def quiet_transformers() -> Iterator[None]:
    """Silence transformers, which would report the head's weights that we leave out on purpose."""
    logging = import_module("transformers").utils.logging
    verbosity, has_bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        if has_bars:
            logging.enable_progress_bar()
