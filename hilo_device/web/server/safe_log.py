"""Keeps what browsers send out of the log: an address holds the code, and a body the owner's."""

import asyncio
import logging

from hilo_device.errors import log_bug

log = logging.getLogger(__name__)


def censor_libraries() -> None:
    logging.getLogger("tornado.access").disabled = True
    for name in ("asyncio", "tornado.application", "tornado.general"):
        library = logging.getLogger(name)
        library.setLevel(logging.ERROR)  # whoever is on the Wi-Fi must not be able to fill the log
        library.addFilter(_log_without_message)


def _log_without_message(record: logging.LogRecord) -> bool:
    """The libraries' messages quote the request, so only the kind and place of a fault are kept."""
    match record.exc_info and record.exc_info[1]:
        case asyncio.CancelledError():
            pass  # the table has gone while a request waited for it
        case Exception() as error:
            log_bug(error, "the phones' server")
        case _:
            log.error("An error in %s, at %s", record.name, record.funcName)
    return False
