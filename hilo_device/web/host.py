"""The table's end of the link to the phones' server: it sends views, and takes pages' requests."""

import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from msgspec import convert

from hilo_device.engine.moves import Move
from hilo_device.hal.network import Network, NetworkFault, NetworkState
from hilo_device.link import LOOK_EVERY, Connection, Json, Link, LinkFault, changes
from hilo_device.table.commands import BOT, Event, Refusal, Refused, Result
from hilo_device.table.presence import Connected
from hilo_device.table.seats import Seat
from hilo_device.table.views import Views
from hilo_device.web.invitation import invite, own_address
from hilo_device.web.messages import (
    Listen,
    OwnerLogin,
    OwnerQuestion,
    PhoneMove,
    PhoneReaction,
    PhonesHere,
    ServerStatus,
    StateUpdate,
    StatusUpdate,
)
from hilo_device.web.moves import order_for
from hilo_device.web.owner import answers as owner
from hilo_device.web.questions import Order, Shown, verdict
from hilo_device.web.reuse import reuse_last
from hilo_device.web.state import NEWS, faces, state_of
from hilo_device.web.status import PhoneStatus, ServerFault

MOST_QUEUED = 4  # phones' commands that may wait for the loop, so that a flood delays no button

AnyQuestion = PhoneMove | PhonesHere | OwnerLogin | OwnerQuestion
News = tuple[int, str]  # the latest announcement, after a count that tells it from a repeat
PhoneState = tuple[Shown, PhoneStatus, News]


class Serving(NamedTuple):
    host: str  # "" is every address
    port: int  # 0 is any free one
    socket: Path | None  # None: the table runs the server itself
    network: Network | None  # None if the table does not manage the Wi-Fi, as on a laptop


class PhoneHost(Link[PhoneState, ServerStatus]):
    command = "serve"
    libraries = ("ifaddr", "qrcode", "tornado")

    def __init__(
        self,
        serving: Serving,
        shown: Shown,
        submit: Callable[[Order, Callable[[Result], None]], None],
        post: Callable[[PhoneStatus], None],
        react: Callable[[str, Seat], None],
    ) -> None:
        super().__init__(serving.socket)
        self._serving, self._shown, self._submit, self._post = serving, shown, submit, post
        self._react = react
        self._news = 0, ""
        self._sent: Json = {}  # the whole state, as the server has it
        self._status: PhoneStatus | None = None
        self._status_of: object = None  # what `_status` was worked out from
        self._status_at = 0.0
        self._phones_here = False
        self._state_of = reuse_last(2)(state_of)
        self._coming: Views | None = None  # not yet stored, so not to be sent
        self._room = threading.Semaphore(MOST_QUEUED)
        self.start()

    def show(self, shown: Shown, events: Iterable[Event | Move]) -> None:
        before, self._shown, self._coming = self._shown, shown, None
        for event in events:
            if type(event) in NEWS:
                self._news = self._news[0] + 1, NEWS[type(event)]
        if shown != before:  # an event always comes with new views, so no news is missed
            self.wake()

    def expect(self, views: Views) -> None:
        """Build the state for these views while the disk stores them. Only `show` sends it."""
        self._coming = views
        self.wake()

    def work_ahead(self) -> None:
        if views := self._coming:
            shown, status, news = self.state()
            with suppress(Exception):  # a bug is logged when this state is sent
                self._state_of(shown._replace(views=views), status, news)

    def close(self) -> None:
        super().close()
        self._room.release(MOST_QUEUED)  # the listener's thread may be waiting for room

    def greeting(self) -> Listen:
        return Listen((self._serving.host, self._serving.port))

    def state(self) -> PhoneState:
        return self._shown, self._status or PhoneStatus(), self._news

    def state_message(self, state: PhoneState, first: bool) -> StateUpdate:
        if first:
            self._sent = {"public": {}, "phones": {}}
        before, whole = self._sent, self._state_of(*state)
        self._sent = whole
        return StateUpdate(
            whole | {part: changes(before[part], whole[part]) for part in ("public", "phones")}
        )

    def report(self, status: ServerStatus | None, fault: LinkFault | None) -> None:
        if fault and self._phones_here:  # a server that has died cannot report that they went
            self._phones_here = False
            self._submit(Order(BOT, Connected(frozenset())), lambda _: None)
        # Asking about the network is too slow to do for every move.
        known, now = (status, fault, self._shown.views.phone_code), time.monotonic()
        if known == self._status_of and now < self._status_at + LOOK_EVERY:
            return
        self._status_of, self._status_at = known, now
        before, self._status = self._status, self._phone_status(status, fault)
        if self._status != before:
            self._post(self._status)

    def take(self, sender: Connection, message: Json) -> None:
        if "status" in message:
            self.note_status(sender, convert(message, StatusUpdate).status)
            return
        if "reaction" in message:
            self._take_reaction(convert(message, PhoneReaction))
            return
        question: AnyQuestion = convert(message, AnyQuestion)

        def answer(fields: Json) -> None:
            self.send({**fields, "answer": question.id}, to=sender)

        order = self._consider(question)
        if not isinstance(order, Order):
            answer(order)
            return

        def reply(result: Result) -> None:
            self._room.release()
            answer(order.answer(result))

        self._room.acquire()
        if not self.closed:
            self._submit(order, reply)

    def _take_reaction(self, sent: PhoneReaction) -> None:
        for seat in self._shown.views.public.gathered:
            if seat.symbol == sent.symbol and sent.reaction in faces(self._shown):
                self._react(sent.reaction, seat)

    def _consider(self, question: AnyQuestion) -> Json | Order:
        """The answer, or the command that the loop must run before there can be one."""
        try:
            match question:
                case PhoneMove():
                    return order_for(question, self._shown)
                case PhonesHere():
                    self._phones_here = bool(question.phones)
                    return Order(BOT, Connected(frozenset(question.phones)))
                case OwnerLogin():
                    return owner.enter(question, self._shown)
                case OwnerQuestion():
                    return owner.answer(question, self._shown)
        except Refusal as refusal:
            return verdict(Refused(refusal.reason))

    def _phone_status(self, server: ServerStatus | None, fault: LinkFault | None) -> PhoneStatus:
        if fault in (LinkFault.NOT_INSTALLED, LinkFault.NO_SOCKET):
            return PhoneStatus(fault=ServerFault[fault.name])
        network = self._serving.network.state() if self._serving.network else NetworkState()
        if network.fault is NetworkFault.NO_SERVICE:
            network = NetworkState()
        if server is None:
            return PhoneStatus(None, network, ServerFault.NOT_RUNNING if fault else None)
        if server.port is None:
            return PhoneStatus(None, network, ServerFault.PORT_IN_USE)
        # A restarted server must take the same port, or open pages could not reconnect.
        self._serving = self._serving._replace(port=server.port)
        address = network.address if network.on else self._serving.host or own_address()
        if address is None:
            return PhoneStatus(None, network, None if network.on else ServerFault.NO_ADDRESS)
        invitation = invite(address, server.port, self._shown.views.phone_code, network.hotspot)
        return PhoneStatus(invitation, network, visited=server.visited)
