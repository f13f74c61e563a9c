"""Runs in the emulator, as two phones: they open the page, sit, and play a turn of Hi-Lo."""

import asyncio
import json
import sys

from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.websocket import websocket_connect

URL = sys.argv[1]
SITE, _, CODE = URL.rpartition("/")


class Phone:
    async def open(self) -> "Phone":
        page = await AsyncHTTPClient().fetch(URL)
        assert b"<html" in page.body
        headers = {"Origin": SITE, "Cookie": page.headers["Set-Cookie"].partition(";")[0]}
        address = f"{SITE.replace('http', 'ws')}/socket?code={CODE}"
        self.socket = await websocket_connect(HTTPRequest(address, headers=headers))
        self.view, self.moves = {}, 0
        await self.read_until("view")
        return self

    async def read_until(self, key: str) -> dict:
        while True:
            message = json.loads(await self.socket.read_message())
            self.view |= message.get("view") or message.get("change") or {}
            if key in message:
                return message

    async def do(self, what: str, **fields: object) -> None:
        self.moves += 1
        stamp = {"tab": "one", "n": self.moves, "run": self.view["run"], "step": self.view["step"]}
        await self.socket.write_message(json.dumps({"do": what, **fields, **stamp}))
        answer = await self.read_until("answer")
        assert "refused" not in answer, (what, answer)

    async def catch_up(self, other: "Phone") -> None:
        while self.view["step"] != other.view["step"]:
            await self.read_until("change")


async def play() -> None:
    dealer, guesser = [await Phone().open() for _ in range(2)]
    await dealer.do("sit", name="Ann")
    await guesser.do("sit", name="Bo")
    await dealer.catch_up(guesser)
    await dealer.do(
        "start", game="cards", choices={}, bots=0, first=dealer.view["seats"][0]["symbol"]
    )
    await guesser.catch_up(dealer)
    card = dealer.view["me"]["card"][0]
    assert guesser.view["me"]["card"] is None
    await guesser.do("guess", rank=card)
    await dealer.catch_up(guesser)
    await dealer.do("answer", said="right")
    print(card)


asyncio.run(asyncio.wait_for(play(), 60))
