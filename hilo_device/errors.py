"""`HiloError`, for problems that users can fix, and the logging of unexpected errors."""

import logging
import traceback


class HiloError(Exception):
    """Something a person can fix. The message names the cause; `hilo` prints it and exits 2."""


log = logging.getLogger(__name__)


def log_bug(error: Exception, where: str) -> None:
    """Log an unexpected error without its message, which could hold the hidden card."""
    stack = "".join(traceback.format_tb(error.__traceback__))
    log.error("%s in %s\n%s", type(error).__name__, where, stack)
