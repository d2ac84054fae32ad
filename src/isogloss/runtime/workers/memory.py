"""Giving freed memory back to the system."""

import ctypes
import sys


def return_freed_memory() -> None:
    """Make glibc release freed blocks. After a large step it holds hundreds of megabytes."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
