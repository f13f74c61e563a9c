"""The connection to the broker, kept up by a thread of its own. No caller waits for the network."""

import logging
import math
import random
import socket
import ssl
import threading
import time
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from paho.mqtt.client import Client, MQTTMessage
from paho.mqtt.enums import CallbackAPIVersion, MQTTProtocolVersion
from paho.mqtt.packettypes import PacketTypes
from paho.mqtt.properties import Properties
from paho.mqtt.reasoncodes import ReasonCode

from hilo_device.mqtt.client.leaderboard import MAX_MESSAGE
from hilo_device.mqtt.client.topics import KEPT_FOR, SUBSCRIPTIONS, topic
from hilo_device.mqtt.messages import Login
from hilo_device.mqtt.status import BrokerFault

KEEP_ALIVE = 20  # seconds; after 1.5 times this much silence, the broker marks us offline
MAX_PACKET = MAX_MESSAGE + 256  # we ask the broker not to send us anything larger

# OpenSSL's X509_V_ERR numbers.
_CERTIFICATE_FAULTS = {
    9: BrokerFault.WRONG_DATE,
    10: BrokerFault.WRONG_DATE,
    62: BrokerFault.WRONG_HOST,
    64: BrokerFault.WRONG_HOST,
}
# MQTT 5's reason codes.
_REFUSALS = {
    0x84: BrokerFault.TOO_OLD,
    0x86: BrokerFault.BAD_LOGIN,
    0x87: BrokerFault.BAD_LOGIN,
    0x88: BrokerFault.BUSY,
    0x89: BrokerFault.BUSY,
    0x97: BrokerFault.BUSY,
    0x9A: BrokerFault.NO_RETAIN,
    0x9B: BrokerFault.NO_QOS,
    0x9F: BrokerFault.BUSY,
}


def tls_context(ca: str | None) -> ssl.SSLContext:
    """Raises ValueError or OSError if `ca` holds no certificate."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # checks the chain, the dates and the name
    if ca is None:
        context.load_default_certs()
    else:
        # Pasting may indent or double-space it. OpenSSL skips an indented certificate silently.
        lines = ca.encode("ascii", "ignore").decode().splitlines()
        context.load_verify_locations(cadata="\n".join(filter(None, map(str.strip, lines))))
    return context


def connect(join: Login, tls: ssl.SSLContext | None) -> Client:
    """Makes a new client, so that no stale message is resent. Raises OSError."""
    client = Client(
        CallbackAPIVersion.VERSION2, f"hilo-{join.table}", protocol=MQTTProtocolVersion.MQTTv5
    )
    if join.username:
        client.username_pw_set(join.username, join.password or None)
    if tls:
        client.tls_set_context(tls)
    will = properties(PacketTypes.WILLMESSAGE, MessageExpiryInterval=KEPT_FOR)
    client.will_set(topic(join.table, "status"), "offline", 1, retain=True, properties=will)
    address = urlsplit(f"//{join.broker}")
    host, port = address.hostname or "", address.port or (8883 if tls else 1883)
    limits = properties(PacketTypes.CONNECT, MaximumPacketSize=MAX_PACKET)
    client.connect(host, port, KEEP_ALIVE, clean_start=True, properties=limits)
    return client


def properties(packet: int, **values: int) -> Properties:
    made = Properties(packet)  # type: ignore[no-untyped-call]
    for name, value in values.items():
        setattr(made, name, value)
    return made


def fault_of(error: OSError, tls: bool) -> BrokerFault:
    if isinstance(error, ssl.SSLCertVerificationError):
        return _CERTIFICATE_FAULTS.get(error.verify_code, BrokerFault.UNTRUSTED)
    if tls and isinstance(error, ssl.SSLError | ConnectionResetError):
        return BrokerFault.NO_TLS
    return BrokerFault.UNKNOWN_HOST if isinstance(error, socket.gaierror) else BrokerFault.NO_ANSWER


def refusal_of(reason: ReasonCode) -> BrokerFault:
    return _REFUSALS.get(reason.value, BrokerFault.REFUSED)


# Seconds.
POLL = 0.1
FIRST_RETRY = 0.5
EVENT_LASTS = 5.0  # a light that flashes later than this is no use
HEAR_EVERY = 1 / 200  # pause after each message, so that a flood cannot use up the processor

MOST_EVENTS = 20  # that may wait to be sent; older ones are dropped

log = logging.getLogger(__name__)


class Retained(NamedTuple):
    payload: bytes  # an empty one deletes the retained message
    until: float  # when it expires, on the monotonic clock


class Broker:
    """Set `retained` to all that the broker should hold. Only the latest of each is sent."""

    def __init__(
        self, join: Login, hear: Callable[[str, bytes, int | None], None], longest_retry: float
    ) -> None:
        self._join, self._hear, self._longest_retry = join, hear, longest_retry
        self.retained: Mapping[str, Retained] = {}
        self.connected_at: float | None = None
        self.fault: BrokerFault | None = None
        self._events: deque[tuple[str, bytes, float]] = deque(maxlen=MOST_EVENTS)
        self._unanswered: set[int] = set()
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._run, name="broker", daemon=True)
        self._thread.start()

    def announce(self, topic: str, payload: bytes) -> None:
        """Publish an event. It is not retained, and is dropped if it cannot be sent soon."""
        if self.connected_at is not None:
            self._events.append((topic, payload, time.monotonic() + EVENT_LASTS))

    def close(self) -> None:
        """Sends no DISCONNECT, so the broker publishes our last will, which says "offline"."""
        self._closed.set()
        self._thread.join(timeout=1)

    def _run(self) -> None:
        try:
            tls = tls_context(self._join.ca) if self._join.tls else None
        except (OSError, ValueError):
            self.fault = BrokerFault.BAD_CA_FILE
            return
        pause = FIRST_RETRY
        while not self._closed.is_set():
            began = time.monotonic()
            self._try(tls)
            lasted = time.monotonic() > began + self._longest_retry
            pause = FIRST_RETRY if lasted else min(2 * pause, self._longest_retry)
            # The pause is random, so that all the tables do not reconnect at the same moment.
            self._closed.wait(pause * random.uniform(0.5, 1))

    def _try(self, tls: ssl.SSLContext | None) -> None:
        try:
            client = connect(self._join, tls)
        except OSError as error:
            self.fault = fault_of(error, bool(tls))
            return
        self._ends_as = BrokerFault.HUNG_UP
        try:
            self._talk(client)
        except Exception as error:  # bad data from a broker must not end the reconnecting
            log.warning("The broker was dropped: %s", type(error).__name__)
        self.connected_at, self.fault = None, self._ends_as
        if (peer := client.socket()) is not None:
            with suppress(OSError):
                peer.close()

    def _talk(self, client: Client) -> None:
        client.on_connect, client.on_message = self._on_connect, self._on_message
        client.on_publish, client.on_subscribe = self._on_publish, self._on_subscribe
        self._unanswered.clear()
        sent: dict[str, Retained] = {}
        while not self._closed.is_set() and not client.loop(POLL):
            # Nothing more goes to a slow broker until it has answered, so no queue grows.
            if self.connected_at is not None and not self._unanswered:
                self._send(client, sent)

    def _send(self, client: Client, sent: dict[str, Retained]) -> None:
        now = time.monotonic()
        for name, wanted in self.retained.items():
            if sent.get(name) != wanted:
                sent[name], lasts = wanted, max(1, math.ceil(wanted.until - now))
                expiry = properties(PacketTypes.PUBLISH, MessageExpiryInterval=lasts)
                self._unanswered.add(client.publish(name, wanted.payload, 1, True, expiry).mid)
        while self._events:
            topic, payload, until = self._events.popleft()
            if now < until:
                self._unanswered.add(client.publish(topic, payload, 1).mid)

    def _on_connect(self, client: Client, _: Any, __: Any, reason: ReasonCode, ___: Any) -> None:
        if reason.is_failure:
            self._ends_as = refusal_of(reason)
            return
        self.connected_at, self.fault, self._ends_as = time.monotonic(), None, BrokerFault.NO_ANSWER
        client.subscribe([(topic, 1) for topic in SUBSCRIPTIONS])

    def _on_publish(self, _: Client, __: Any, number: int, reason: ReasonCode, ___: Any) -> None:
        self._unanswered.discard(number)
        if reason.is_failure:
            self.fault = BrokerFault.NOT_ALLOWED

    def _on_subscribe(
        self, _: Client, __: Any, ___: int, reasons: list[ReasonCode], ____: Any
    ) -> None:
        if any(reason.is_failure for reason in reasons):
            self.fault = BrokerFault.NOT_ALLOWED

    def _on_message(self, _: Client, __: Any, message: MQTTMessage) -> None:
        lasts = getattr(message.properties, "MessageExpiryInterval", None)
        self._hear(message.topic, bytes(message.payload), lasts)
        time.sleep(HEAR_EVERY)
