"""The one error that users are meant to see, and the logging of any that nothing expected."""

import logging
import traceback


class HiloError(Exception):
    """Something a person can fix. The message names the cause; `hilo` prints it and exits 2."""


log = logging.getLogger(__name__)


def log_bug(error: Exception, where: str) -> None:
    """Its message is left out, as that could hold the hidden card."""
    stack = "".join(traceback.format_tb(error.__traceback__))
    log.error("%s in %s\n%s", type(error).__name__, where, stack)
