"""The MQTT client's main loop. It runs until the table closes its socket."""

import json
import logging
import socket
import threading
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from msgspec import convert

from hilo_device.errors import HiloError
from hilo_device.link import Json, encode
from hilo_device.mqtt.client import topics
from hilo_device.mqtt.client.broker import Broker, Retained
from hilo_device.mqtt.client.leaderboard import Leaderboard
from hilo_device.mqtt.client.topics import discovery
from hilo_device.mqtt.messages import (
    Announcement,
    ClientStatus,
    Greeting,
    Login,
    Topics,
    write_records,
)
from hilo_device.mqtt.status import ADVICE, BrokerFault

log = logging.getLogger(__name__)


class Pace(NamedTuple):
    """The client's intervals, in seconds."""

    report_every: float = 0.5
    longest_retry: float = 15
    # How long after connecting a silent table is forgotten. If the broker has lost its retained
    # messages, the other tables need this time to send theirs again.
    forget_after: float = 60
    renew_every: float = 600


def serve(path: Path, pace: Pace = Pace()) -> None:  # noqa: B008
    with socket.socket(socket.AF_UNIX) as table:
        try:
            table.connect(str(path))
        except OSError as error:
            raise HiloError(f"no table answers at {path}: {error.strerror or error}") from None
        with table.makefile("rb") as lines, suppress(ConnectionError, StopIteration):
            messages = (json.loads(line) for line in lines if line.endswith(b"\n"))
            with closing(Member(convert(next(messages), Greeting).join, table, pace)) as member:
                for message in messages:
                    if "event" in message:
                        member.announce(convert(message, Announcement).event)
                    else:
                        member.update(convert(message, Topics))


class Member:
    """One table among the others: it passes on what the table says, and reports what it hears."""

    def __init__(self, join: Login, table: socket.socket, pace: Pace) -> None:
        self._id, self._table, self._pace = join.table, table, pace
        self._found_by = discovery(self._id, join.name) if join.home_assistant else None
        self._lock = threading.Lock()  # guards the next three attributes
        self._board = Leaderboard(self._id)
        self._messages: dict[str, Json] = {}
        self._night_ends = 0.0
        self._broker = Broker(join, self._hear, pace.longest_retry)
        self._closed = threading.Event()
        threading.Thread(target=self._report, name="report", daemon=True).start()

    def announce(self, event: Json) -> None:
        self._broker.announce(topics.topic(self._id, "event"), _payload(event))

    def update(self, latest: Topics) -> None:
        with self._lock:
            now, night = time.monotonic(), latest.night
            self._messages = latest.messages
            self._night_ends = now + night
            for kind, lasts in (("records", None), ("tonight", night)):
                payload = _payload(self._messages[kind])
                self._board.put(topics.ListTopic(self._id, kind), payload, now, lasts)
            self._broker.retained = self._retained(now)

    def close(self) -> None:
        self._closed.set()
        self._broker.close()

    def _hear(self, name: str, payload: bytes, lasts: int | None) -> None:
        # This table's own lists come from the table, as the broker's may be old or forged.
        if (topic := topics.list_topic(name)) and topic.table != self._id:
            with self._lock:
                self._board.put(topic, payload, time.monotonic(), lasts)

    def _retained(self, now: float) -> dict[str, Retained]:
        """What the broker should hold. Expiry times are rounded, as each change causes a resend."""
        if not self._messages:
            return {}
        renewed = now - now % self._pace.renew_every
        kept = {
            kind: Retained(
                _payload(self._board.without_struck(kind, each)), renewed + topics.KEPT_FOR
            )
            for kind, each in self._messages.items()
        }
        for kind in topics.NIGHTLY:
            if now < self._night_ends:
                kept[kind] = kept[kind]._replace(until=self._night_ends // 60 * 60 + 60)
            else:
                kept[kind] = kept[kind]._replace(payload=b"")
        kept["status"] = Retained(b"online", renewed + topics.ONLINE_FOR)
        retained = {topics.topic(self._id, kind): each for kind, each in kept.items()}
        if self._found_by:
            found_by = Retained(_payload(self._found_by), renewed + topics.KEPT_FOR)
            retained[topics.discovery_topic(self._id)] = found_by
        return retained

    def _report(self) -> None:
        broker, board, reported = self._broker, self._board, None
        logged: BrokerFault | None = None
        while not self._closed.wait(self._pace.report_every):
            with self._lock:
                now, since, fault = time.monotonic(), broker.connected_at, broker.fault
                settled = since is not None and now > since + self._pace.forget_after
                board.forget(now, since if settled else None)
                broker.retained = self._retained(now)
                if (news := (since, fault, board.changes)) == reported:
                    continue
                reported = news
                lists = {kind: write_records(board.best(kind)) for kind in topics.LISTS}
                name = fault.name if fault else None
                status = ClientStatus(since is not None, name, len(board.others), **lists)
            if fault != logged:
                logged = fault
                log.warning("Broker: %s", ADVICE[fault] if fault else "Connected.")
            with suppress(OSError):  # the main thread finds that the table has gone
                self._table.sendall(encode(status))


def _payload(message: Json) -> bytes:
    return json.dumps(message, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")
