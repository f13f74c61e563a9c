"""The table's side of phones, while they are on. The loop only hands it values, and never waits."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from hilo_device.engine.moves import Move
from hilo_device.errors import log_bug
from hilo_device.hal.network import Network, NetworkFault, NetworkState
from hilo_device.link import (
    CANNOT_OPEN,
    LOOK_EVERY,
    STARTS_WITHIN,
    Connection,
    Json,
    Listener,
    OwnServer,
    changes,
    open_link,
)
from hilo_device.table.commands import Event, Reason, Refusal, Refused, Result
from hilo_device.web.invitation import invite, own_address
from hilo_device.web.moves import order_for
from hilo_device.web.owner import answers as owner
from hilo_device.web.questions import Answerer, Order, Shown, verdict
from hilo_device.web.state import NEWS, state_of
from hilo_device.web.status import PhoneStatus, ServerFault

ANSWERERS: dict[str, Answerer] = {
    "move": order_for,
    "owner-enter": owner.enter,
    "owner": owner.answer,
}


MOST_QUEUED = 4  # commands that wait for the loop or the disk
LIBRARIES = ("ifaddr", "qrcode", "tornado")

log = logging.getLogger(__name__)


class Serving(NamedTuple):
    host: str  # "" is every address
    port: int  # 0 is any free one
    socket: Path | None  # None: the table runs the server itself
    network: Network | None  # None: the computer looks after its own


class PhoneHost:
    def __init__(
        self,
        serving: Serving,
        shown: Shown,
        submit: Callable[[Order, Callable[[Result], None]], None],
        report: Callable[[PhoneStatus], None],
    ) -> None:
        self._serving, self._shown, self._submit, self._report = serving, shown, submit, report
        self._news = 0, ""
        self._public: Json = {}  # as the server has it
        self._answers: deque[tuple[Connection, Json]] = deque()
        self._server_says: tuple[Connection | None, Json] = None, {}
        self._room = threading.Semaphore(MOST_QUEUED)
        self._wake, self._closed = threading.Event(), False
        self._thread = threading.Thread(target=self._run, name="phones out", daemon=True)
        self._thread.start()

    def show(self, shown: Shown, events: Iterable[Event | Move]) -> None:
        before, self._shown = self._shown, shown
        for event in events:
            if type(event) in NEWS:
                self._news = self._news[0] + 1, NEWS[type(event)]
        if shown != before:  # events come only with new views
            self._wake.set()

    def close(self) -> None:
        self._closed = True
        self._room.release(MOST_QUEUED)
        self._wake.set()
        self._thread.join(timeout=1)

    def _run(self) -> None:
        if not all(map(find_spec, LIBRARIES)):
            self._report(PhoneStatus(fault=ServerFault.NOT_INSTALLED))
            return
        with ExitStack() as opened:
            try:
                link = open_link(self._serving.socket, "serve", self._take, self._wake.set, opened)
            except CANNOT_OPEN as error:
                log.warning("Phones cannot be served: %s", error)
                self._report(PhoneStatus(fault=ServerFault.NO_SOCKET))
                return
            self._serve(*link)

    def _serve(self, listener: Listener, server: OwnServer | None) -> None:
        greeted, sent, seen_at = None, None, time.monotonic()
        status, status_for, look_at = PhoneStatus(), None, seen_at
        while not self._closed:
            self._wake.clear()
            if server:
                server.keep_running()
            # Taken before the state, so that no answer reaches a page ahead of what it changed.
            answers = [self._answers.popleft() for _ in range(len(self._answers))]
            now, shown = time.monotonic(), self._shown
            if connection := listener.connection:
                seen_at = now
            # Asking about the network is too slow to do for every move.
            known = connection, self._server_says, shown.views.phone_code
            if known != status_for or now >= look_at:
                before, status = status, self._status(connection, now > seen_at + STARTS_WITHIN)
                if status != before or status_for is None:
                    self._report(status)
                status_for, look_at = known, now + LOOK_EVERY
            if connection and connection is not greeted:
                greeted, sent, self._public = connection, None, {}
                connection.send({"listen": [self._serving.host, self._serving.port]})
            if connection and (state := (shown, status, self._news)) != sent:
                self._send_state(connection, *(sent := state))
            for asker, answer in answers:
                asker.send(answer)
            self._wake.wait(look_at - time.monotonic())

    def _send_state(
        self, connection: Connection, shown: Shown, status: PhoneStatus, news: tuple[int, str]
    ) -> None:
        try:
            state = state_of(shown, status, news)
            connection.send({"state": state | {"public": changes(self._public, state["public"])}})
            self._public = state["public"]
        except Exception as error:
            log_bug(error, "the phones' view")

    def _status(self, connection: Connection | None, late: bool) -> PhoneStatus:
        network = self._serving.network.state() if self._serving.network else NetworkState()
        if network.fault is NetworkFault.NO_SERVICE:
            network = NetworkState()
        speaker, server = self._server_says
        if speaker is None or speaker is not connection:
            return PhoneStatus(None, network, ServerFault.NOT_RUNNING if late else None)
        if server["port"] is None:
            return PhoneStatus(None, network, ServerFault.PORT_IN_USE)
        self._serving = self._serving._replace(port=server["port"])  # the next server's too
        address = network.address if network.on else self._serving.host or own_address()
        if address is None:
            return PhoneStatus(None, network, None if network.on else ServerFault.NO_ADDRESS)
        invitation = invite(address, server["port"], self._shown.views.phone_code, network.hotspot)
        return PhoneStatus(invitation, network, visited=server["visited"])

    def _take(self, asker: Connection, message: Json) -> None:
        """On the listener's thread."""
        if "status" in message:
            port, visited = message["status"]["port"], bool(message["status"]["visited"])
            self._server_says = asker, {"port": int(port) if port else None, "visited": visited}
            self._wake.set()
            return

        def answer(fields: Json) -> None:
            self._answers.append((asker, {**fields, "answer": message["id"]}))
            self._wake.set()

        try:
            answerer = ANSWERERS.get(message["ask"])
            done = answerer(message, self._shown) if answerer else Refused(Reason.NOT_ALLOWED)
        except Refusal as refusal:
            done = Refused(refusal.reason)
        if not isinstance(done, Order):
            answer(verdict(done) if isinstance(done, Refused) else done)
            return
        order = done

        def reply(result: Result) -> None:
            self._room.release()
            answer(order.answer(result))

        self._room.acquire()
        if not self._closed:
            self._submit(order, reply)
