"""Giving freed memory back to the system."""

import ctypes
import sys


def trim_heap() -> None:
    """Loading a model leaves some 100 MB of freed scraps, which glibc would keep for good."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
