"""The phones' real server on a thread, as starting its process takes longer than most tests."""

import asyncio
import threading
from contextlib import suppress

from tornado.ioloop import IOLoop

from hilo_device.errors import HiloError
from hilo_device.web.server.main import serve


class ServerThread:
    """Stands in for `link.ChildProcess`. The server ends when the table closes the socket."""

    def __init__(self, socket, command):
        assert command == "serve"
        self._thread = threading.Thread(target=lambda: asyncio.run(_serve(socket)), daemon=True)

    def keep_running(self):
        if self._thread.ident is None:
            self._thread.start()

    def close(self):
        if self._thread.is_alive():
            self._thread.join()


async def _serve(socket):
    loop = IOLoop.current()
    try:
        with suppress(HiloError):  # the table has already gone
            await serve(socket)
    finally:
        for file, _ in list(loop.handlers.values()):  # as a process's exit would
            loop.remove_handler(file)
            loop.close_fd(file)
