"""The server's routes and main loop. It runs for as long as it is connected to the table."""

import asyncio
import logging
import socket
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec import convert
from tornado.httpserver import HTTPServer
from tornado.iostream import IOStream
from tornado.netutil import bind_sockets
from tornado.routing import URLSpec
from tornado.web import Application

from hilo_device.errors import HiloError, log_bug
from hilo_device.link import MAX_ANSWER
from hilo_device.web.messages import Listen, ServerStatus, StateUpdate, StatusUpdate
from hilo_device.web.server import limits, owner
from hilo_device.web.server.files import File, Html, Mistyped, Ping
from hilo_device.web.server.fonts import Font
from hilo_device.web.server.guard import Site, own_names
from hilo_device.web.server.page_socket import PageSocket
from hilo_device.web.server.reactions import Reactions
from hilo_device.web.server.room import Room, TableLink

ROUTES = [
    URLSpec(r"/socket", PageSocket),
    URLSpec(r"/ping", Ping),
    URLSpec(r"/owner/?", Html, {"folder": "web/page/owner"}),
    URLSpec(r"/owner/enter", owner.Enter),
    URLSpec(r"/owner/ask", owner.Relay),
    URLSpec(r"/owner/camera\.jpg", owner.Picture),
    URLSpec(r"/owner/file/(\w{1,20})", owner.Download),
    URLSpec(r"/owner/upgrade/([0-9]{1,12})", owner.Upload),
    URLSpec(r"/in/(?P<code>\w+)/web/page/(?P<face>\w+)\.woff", Font),
    URLSpec(r"/in/(?P<code>\w+)/(?P<name>.+)", File),
    # For /K7QF2, /board and /board/K7QF2. /Board and /Owner have five letters, but are no codes.
    URLSpec(r"/(?:board/?)?(?:(?!(?i:board|owner))[^\W_]{5}/?)?", Html, {"folder": "web/page"}),
]


REPORT_EVERY = 1.0

log = logging.getLogger(__name__)


class LimitedServer(HTTPServer):
    def initialize(self, *args: Any, **options: Any) -> None:
        super().initialize(*args, **options)
        self._streams: dict[IOStream, str] = {}

    def handle_stream(self, stream: IOStream, address: tuple[Any, ...]) -> None:
        self._streams = {old: peer for old, peer in self._streams.items() if not old.closed()}
        nearby = Counter(self._streams.values())[address[0]]
        if len(self._streams) >= limits.CONNECTIONS or nearby >= limits.CONNECTIONS_EACH:
            stream.close()
        else:
            self._streams[stream] = address[0]
            super().handle_stream(stream, address)


async def serve(path: Path) -> None:
    try:
        reader, writer = await asyncio.open_unix_connection(path, limit=MAX_ANSWER)
    except OSError as error:
        raise HiloError(f"no table answers at {path}: {error.strerror or error}") from None
    _censor_libraries()
    link = TableLink(reader, writer)
    with suppress(EOFError, ConnectionError):
        host, port = convert(await link.next(), Listen).listen
        room = Room(link, convert(await link.next(), StateUpdate).state)
        listening = asyncio.create_task(_listen(room, host, port))
        try:
            await link.follow(room.show)
        finally:
            listening.cancel()


async def _listen(room: Room, host: str, port: int) -> None:
    application = Application(
        list(ROUTES),
        default_handler_class=Mistyped,
        site=Site(room, own_names(host), limits.Allowances(*limits.REQUESTS), Reactions(room)),
        compress_response=True,
        websocket_max_message_size=limits.MESSAGE_BYTES,
    )
    server = LimitedServer(
        application,
        max_header_size=limits.HEADER_BYTES,
        max_body_size=limits.BODY_BYTES,
        max_buffer_size=2 * limits.BODY_BYTES,
        idle_connection_timeout=limits.IDLE_SECONDS,
        body_timeout=limits.IDLE_SECONDS,
    )
    bound, told = None, None
    while True:
        if bound is None:
            try:
                sockets = bind_sockets(port, host or None, socket.AF_INET)
            except OSError as error:
                if told is None:
                    log.warning("Cannot listen on %s:%s: %s", host, port, error.strerror)
            else:
                server.add_sockets(sockets)
                bound = sockets[0].getsockname()[1]
        status = ServerStatus(bound, room.visited)
        if status != told:
            room.link.tell(StatusUpdate(told := status))
        await asyncio.sleep(REPORT_EVERY)


def _censor_libraries() -> None:
    """Keep requests out of the log, because their URLs and bodies hold secret codes."""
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
