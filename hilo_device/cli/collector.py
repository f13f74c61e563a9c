"""Keeping Python's garbage collector away from what a start makes."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def kept_for_good() -> Iterator[None]:
    """Do not look for garbage meanwhile, nor later among the objects that exist by the end.

    They are nearly all modules and classes, so a search would only slow the start and pause play.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
