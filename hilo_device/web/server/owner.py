"""The owner's routes. The server only passes the login token on, and the table checks it."""

import asyncio
import json
import re
from base64 import b64decode, b64encode
from contextlib import suppress

from tornado.iostream import StreamClosedError
from tornado.web import HTTPError

from hilo_device.link import Json
from hilo_device.web.messages import OwnerLogin, OwnerQuestion
from hilo_device.web.server.guard import Guarded

COOKIE = "hilo_owner"
REQUEST_BYTES = 16 * 1024


class _Private(Guarded):
    def set_default_headers(self) -> None:
        super().set_default_headers()
        self.set_header("Cache-Control", "no-store")

    def text(self) -> str:
        if len(self.request.body) > REQUEST_BYTES:
            raise HTTPError(413)
        return self.request.body.decode(errors="replace")

    async def ask(self, request: str) -> Json:
        token = self.get_cookie(COOKIE) or ""
        if not re.fullmatch("[0-9a-f]{32}", token):
            raise HTTPError(403)
        return _granted(await self.site.room.link.ask(OwnerQuestion(token, request)))


def _granted(answer: Json) -> Json:
    if "refused" in answer:
        raise HTTPError({"WRONG_CODE": 403, "NOT_NOW": 404}.get(answer["refused"], 400))
    return answer


class Enter(_Private):
    async def post(self) -> None:
        answer = _granted(await self.site.room.link.ask(OwnerLogin(self.text())))
        self.set_cookie(COOKIE, answer["token"], path="/owner", httponly=True, samesite="Strict")
        self.write({})


class Relay(_Private):
    async def post(self) -> None:
        self.write(await self.ask(self.text()))


class Upload(_Private):
    async def post(self, start: str) -> None:
        piece = {"do": "upload", "from": int(start), "data": b64encode(self.request.body).decode()}
        self.write(await self.ask(json.dumps(piece)))


class Picture(_Private):
    async def get(self) -> None:
        answer = await self.ask(json.dumps({"do": "picture"}))
        self.set_header("Content-Type", "image/jpeg")
        self.write(b64decode(answer["data"]))


class Download(_Private):
    async def get(self, kind: str) -> None:
        first = part = await self._part(kind, sent := 0)
        self.set_header("Content-Type", "application/octet-stream")
        self.set_header("Content-Disposition", f'attachment; filename="{first["name"]}"')
        with suppress(HTTPError, StreamClosedError):
            while part["version"] == first["version"]:
                if not (data := b64decode(part["data"])):
                    return
                self.write(data)
                await self.flush()
                part = await self._part(kind, sent := sent + len(data))
        self.detach().close()  # the browser then reports a failure, and keeps no half file

    async def _part(self, kind: str, start: int) -> Json:
        request = json.dumps({"do": "read", "file": kind, "from": start})
        while "wait" in (part := await self.ask(request)):  # the table has not made this part yet
            await asyncio.sleep(0.1)
        return part
