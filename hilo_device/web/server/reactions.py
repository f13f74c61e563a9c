"""Reactions: the faces that a seated phone sends to the other pages and the TV. None is kept."""

from hilo_device.link import Json
from hilo_device.web.messages import PhoneReaction
from hilo_device.web.server.limits import Allowances
from hilo_device.web.server.room import Room

RATE = 1 / 2, 3  # from one seat: how many a second, and how many in a burst


class Reactions:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._allowances = Allowances(*RATE)

    def take(self, phone: str, face: str) -> Json | None:
        """Pass a reaction to the table. Returns it as pages are told it, or None if refused."""
        public, sender = self._room.state["public"], self._room.state["phones"].get(phone)
        if not sender or face not in public["reactions"]:
            return None
        seat = public["seats"][sender["place"]]
        if not self._allowances.of(str(seat["symbol"])).take():
            return None
        self._room.link.tell(PhoneReaction(face, seat["symbol"]))
        return {"face": face, "from": {key: seat[key] for key in ("name", "symbol", "unnamed")}}
