"""One page's WebSocket. It is sent the whole view, and from then on the keys that change."""

import asyncio
import json
import time
from contextlib import suppress

from tornado.websocket import WebSocketClosedError, WebSocketHandler

from hilo_device.link import Json, changes
from hilo_device.web.server import limits
from hilo_device.web.server.guard import Guarded

AGAINST_POLICY = 1008


class PageSocket(Guarded, WebSocketHandler):
    """WebSocket compression is left off, because Safari mishandles it."""

    phone = code = ""
    is_board = False
    _silence: asyncio.TimerHandle | None = None

    def open(self, *args: str, **kwargs: str) -> None:
        self.set_nodelay(True)
        self._view: Json = {}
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

    def show(self, view: Json) -> None:
        old, self._view = self._view, view
        if changed := changes(old, view):
            self._send({"change" if old else "view": changed})

    def turn_away(self, why: str) -> None:
        self._send({"closed": why})
        self.close(AGAINST_POLICY)

    def _react(self, face: str) -> None:
        if reaction := self.site.reactions.take(self.phone, face):
            for page in list(self.site.room.pages):
                if page is not self and isinstance(page, PageSocket):
                    page._send({"reaction": reaction})

    def _send(self, message: Json) -> None:
        if self._unread >= limits.UNREAD_MESSAGES:
            self.close(AGAINST_POLICY)
            return
        with suppress(WebSocketClosedError):
            text = json.dumps(message, ensure_ascii=False, separators=(",", ":"))
            self.write_message(text).add_done_callback(self._written)
            self._unread += 1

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
