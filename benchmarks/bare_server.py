"""The least that a server can do with a tap: one synced commit, and one message to every phone.

`python -m benchmarks.bare_server DATABASE BYTES` prints its port. Each message has BYTES of text.
"""

import asyncio
import json
import sqlite3
import sys

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application, RequestHandler
from tornado.websocket import WebSocketHandler


class Page(RequestHandler):
    def get(self) -> None:
        self.set_cookie("phone", "any")


class Broadcast(WebSocketHandler):
    def initialize(self, database: sqlite3.Connection, sockets: list, view: str) -> None:
        self._database, self._sockets, self._view = database, sockets, view

    def open(self) -> None:
        self.set_nodelay(True)
        self._sockets.append(self)
        self.write_message({"view": {"run": "", "step": 0}})

    def on_message(self, message: str) -> None:
        # A phone's sign of life. A broadcast for it would be timed as the next tap's.
        if '"pick"' in message:
            return
        with self._database:
            self._database.execute("INSERT INTO moves VALUES (?)", [message])
        for socket in self._sockets:
            socket.write_message(self._view)


async def serve(path: str, size: str) -> None:
    database = sqlite3.connect(path)
    database.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE moves (move)"
    )
    view = json.dumps({"change": {"text": "x" * int(size)}})
    shared = {"database": database, "sockets": [], "view": view}
    sockets = bind_sockets(0, "127.0.0.1")
    HTTPServer(Application([("/", Page), ("/socket", Broadcast, shared)])).add_sockets(sockets)
    print(sockets[0].getsockname()[1], flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(serve(*sys.argv[1:]))
