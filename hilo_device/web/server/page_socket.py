"""One page's WebSocket: the messages that it may send, and the limits on them."""

import asyncio
import json
import time
from contextlib import suppress

from tornado.websocket import WebSocketClosedError, WebSocketHandler

from hilo_device.link import Json
from hilo_device.web.server import limits
from hilo_device.web.server.guard import Guarded
from hilo_device.web.server.room import for_page

AGAINST_POLICY = 1008


class PageSocket(Guarded, WebSocketHandler):
    """WebSocket compression is left off, because Safari mishandles it."""

    phone = code = ""
    is_board = False
    _silence: asyncio.TimerHandle | None = None

    def open(self, *args: str, **kwargs: str) -> None:
        self.set_nodelay(True)
        self._unread = 0
        self._allowance = limits.Allowance(*limits.MESSAGES)
        self._heard_at = time.monotonic()
        self._drop_if_silent()
        self.phone = self.browser() or ""
        self.is_board = self.get_query_argument("board", "") == "1"
        if self.phone:
            self.site.room.enter(self, self.get_query_argument("code", "").upper())
        else:
            self.turn_away("cookies")

    async def on_message(self, message: str | bytes) -> None:
        self._heard_at = time.monotonic()
        if self not in self.site.room.pages or not self._allowance.take():
            self._drop()
            return
        try:
            move = json.loads(message)
        except (RecursionError, ValueError):
            move = None
        match move:
            case {"do": "ping"}:
                self._send({})
            case {"do": "react", "face": str(face)}:
                self._react(face)
            case {"do": "pick", "game": str(game)}:
                self.site.room.pick(self, game)
            case {"tab": str(tab), "n": int(number)} if len(tab) <= 32 and _shallow(move):
                answer = await self.site.room.play(self, tab, number, move)
                self._send({"answer": number, **answer})
            case _:
                self._drop()

    def on_close(self) -> None:
        if self._silence:
            self._silence.cancel()
        self.site.room.leave(self)

    def send(self, text: str) -> None:
        if self._unread >= limits.UNREAD_MESSAGES:
            self.close(AGAINST_POLICY)
            return
        with suppress(WebSocketClosedError):
            self.write_message(text).add_done_callback(self._written)
            self._unread += 1

    def turn_away(self, why: str) -> None:
        self._send({"closed": why})
        self.close(AGAINST_POLICY)

    def _react(self, face: str) -> None:
        if reaction := self.site.reactions.take(self.phone, face):
            for page in list(self.site.room.pages):
                if page is not self and isinstance(page, PageSocket):
                    page._send({"reaction": reaction})

    def _send(self, message: Json) -> None:
        self.send(for_page(message))

    def _written(self, sending: asyncio.Future[None]) -> None:
        self._unread -= 1
        if not sending.cancelled():
            sending.exception()  # reading it stops asyncio from logging that the page has gone

    def _drop_if_silent(self) -> None:
        wait = self._heard_at + limits.SILENT_SECONDS - time.monotonic()
        if wait > 0:
            self._silence = asyncio.get_running_loop().call_later(wait, self._drop_if_silent)
        else:
            self._drop()

    def _drop(self) -> None:
        self.close(AGAINST_POLICY)
        self.site.room.leave(self)


def _shallow(value: object, levels: int = limits.NESTING) -> bool:
    """Whether lists and objects are nested no more than `levels` deep."""
    if not isinstance(value, dict | list):
        return True
    items = value.values() if isinstance(value, dict) else value
    return levels > 0 and all(_shallow(item, levels - 1) for item in items)
