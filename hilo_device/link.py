"""The table's link to a child process: the phones' server or the MQTT client.

Whatever faces the network runs in a process of its own, so that it cannot crash or stall play.
That child connects to the table's Unix socket, and each side sends one JSON object on a line.
`web/messages.py` and `mqtt/messages.py` list the messages.

The table listens on the paths in HILO_PHONES_SOCKET and HILO_MQTT_SOCKET while each feature is on.
Systemd starts the child when its socket appears, and the child exits when it closes. Without those
variables, the table starts the children itself.
"""

import json
import logging
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from enum import Enum, auto
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Generic, TypeVar

from msgspec import Struct, structs

from hilo_device.errors import log_bug

Json = dict[str, Any]
State = TypeVar("State")
Status = TypeVar("Status")

MAX_QUESTION = 256 * 1024  # bytes in a line from the child
MAX_ANSWER = 64 * 1024 * 1024  # bytes in a line from the table

# In seconds.
SEND_TIMEOUT = 5.0  # a child that reads nothing for this long is dropped
POLL = 0.2  # how often the listener checks whether it has been closed
RESTART_AFTER = 1.0  # the shortest time between two starts of the child
STARTS_WITHIN = 30.0  # a child that is missing for longer is reported as a fault
LOOK_EVERY = 1.0  # how often the child and its status are checked when nothing happens

log = logging.getLogger(__name__)


def encode(message: Struct | Json) -> bytes:
    return _ENCODER.encode(message).encode() + b"\n"


def _fields(message: Struct) -> Json:
    config, fields = message.__struct_config__, structs.asdict(message)
    return {**fields, config.tag_field: config.tag} if config.tag_field else fields


# Not msgspec's encoder: it refuses a lone surrogate, which any phone can send in a name.
_ENCODER = json.JSONEncoder(separators=(",", ":"), default=_fields, check_circular=False)


def changes(old: Json, new: Json) -> Json:
    """The keys whose values differ. A key that has been removed gets the value None."""
    differing = {
        key: value
        for key, value in new.items()
        if key not in old or (old[key] is not value and old[key] != value)
    }
    return differing | dict.fromkeys(old.keys() - new.keys())


class Connection:
    """The socket to one run of the child. A restarted child gets a new connection."""

    def __init__(self, peer: socket.socket) -> None:
        self._peer = peer
        peer.settimeout(SEND_TIMEOUT)

    def send(self, message: Struct | Json) -> None:
        try:
            self._peer.sendall(encode(message))
        except OSError:
            self.hang_up()

    def receive(self, take: Callable[[Json], None]) -> None:
        """Returns when the child hangs up or sends too long a line. Raises if one is not JSON."""
        rest = b""
        while len(rest) <= MAX_QUESTION:
            try:
                data = self._peer.recv(65536)
            except TimeoutError:
                continue
            if not data:
                return
            *lines, rest = (rest + data).split(b"\n")
            for line in lines:
                take(json.loads(line))

    def hang_up(self) -> None:
        with suppress(OSError):
            self._peer.shutdown(socket.SHUT_RDWR)


class SocketListener:
    """Accepts one child at a time. `take` gets its messages; `changed`, its coming and going."""

    def __init__(
        self, path: Path, take: Callable[[Connection, Json], None], changed: Callable[[], None]
    ) -> None:
        self._path, self._take, self._changed = path, take, changed
        self.connection: Connection | None = None
        self._closed = False
        self._socket = socket.socket(socket.AF_UNIX)
        try:
            _listen_at(path, self._socket)
        except OSError:
            self._socket.close()
            raise
        self._socket.settimeout(POLL)
        threading.Thread(target=self._serve, name=path.name, daemon=True).start()

    def close(self) -> None:
        self._closed = True
        self._path.unlink(missing_ok=True)
        if connection := self.connection:
            connection.hang_up()

    def _serve(self) -> None:
        with self._socket:
            while not self._closed:
                with suppress(TimeoutError):
                    self._talk(self._socket.accept()[0])

    def _talk(self, peer: socket.socket) -> None:
        with peer:
            self.connection = connection = Connection(peer)
            self._changed()
            try:
                if not self._closed:
                    connection.receive(lambda message: self._take(connection, message))
            except Exception as error:  # bad input drops this child, but must not end the thread
                log.warning("The process at %s was dropped: %s", self._path, type(error).__name__)
            self.connection = None
        self._changed()


def _listen_at(path: Path, listening: socket.socket) -> None:
    """Create `path` only after listening, as systemd starts the child when it sees that file."""
    draft = path.with_suffix(".new")
    for old in (path, draft):
        if old.is_socket():  # left by a power cut
            old.unlink()
    listening.bind(str(draft))
    try:
        draft.chmod(0o660)
        listening.listen(1)
        path.hardlink_to(draft)  # a rename would replace a user's file at that path
    finally:
        draft.unlink()


class ChildProcess:
    """Runs `hilo COMMAND`, on a computer where systemd does not."""

    def __init__(self, socket: Path, command: str) -> None:
        self._command = [sys.executable, "-m", "hilo_device", command, "--socket", str(socket)]
        self._process: subprocess.Popen[bytes] | None = None
        self._started_at = -RESTART_AFTER

    def keep_running(self) -> None:
        running = self._process and self._process.poll() is None
        if not running and time.monotonic() >= self._started_at + RESTART_AFTER:
            self._started_at = time.monotonic()
            # A new session keeps Ctrl-C from the child. It exits when the table closes the socket.
            self._process = subprocess.Popen(
                self._command, stdin=subprocess.DEVNULL, start_new_session=True
            )

    def close(self) -> None:
        if self._process:
            self._process.kill()  # it has nothing to save
            self._process.wait()


class LinkFault(Enum):
    NOT_INSTALLED = auto()
    NO_SOCKET = auto()
    NOT_RUNNING = auto()


class Link(Generic[State, Status]):
    """Starts a child, greets it, keeps it up to date, and reports when it is missing.

    All this happens on the link's own thread, so the table never waits for the child. A subclass
    supplies the messages, in the five methods that raise NotImplementedError.
    """

    command: str  # the child is `hilo COMMAND`
    libraries: tuple[str, ...]  # the optional packages that the child needs

    def __init__(self, path: Path | None) -> None:
        """With a `path`, systemd starts the child when that socket appears. With None, we do."""
        self.closed = False
        self._path = path
        self._outbox: deque[tuple[Struct | Json, Connection | None]] = deque()
        self._heard: tuple[Connection, Status] | None = None
        self._wake = threading.Event()
        self._thread = threading.Thread(target=self._run, name=f"{self.command} link", daemon=True)

    def greeting(self) -> Struct:
        """The first message to each run of the child."""
        raise NotImplementedError

    def state(self) -> State:
        """What the child should know now. It is sent when it changes, and after each greeting."""
        raise NotImplementedError

    def state_message(self, state: State, first: bool) -> Struct:
        """`first` is true if this run of the child has had no state yet."""
        raise NotImplementedError

    def take(self, sender: Connection, message: Json) -> None:
        """Act on a message, on the listener's thread. An exception drops the child."""
        raise NotImplementedError

    def report(self, status: Status | None, fault: LinkFault | None) -> None:
        """Called at least every second. `status` is the running child's latest, if it has one."""
        raise NotImplementedError

    def work_ahead(self) -> None:
        """Called whenever there is nothing left to send."""

    def start(self) -> None:
        self._thread.start()

    def wake(self) -> None:
        """Call this when `state` has changed."""
        self._wake.set()

    def send(self, message: Struct | Json, to: Connection | None = None) -> None:
        """Queue a message for one run of the child, or else for whichever is connected, if any."""
        if self._thread.is_alive():  # otherwise nothing would ever empty the outbox
            self._outbox.append((message, to))
            self.wake()

    def note_status(self, sender: Connection, status: Status) -> None:
        self._heard = sender, status
        self.wake()

    def close(self) -> None:
        self.closed = True
        self.wake()
        if self._thread.is_alive():
            self._thread.join(timeout=1)

    def _run(self) -> None:
        if missing := [name for name in self.libraries if not find_spec(name)]:
            log.warning("hilo %s needs packages that are not installed: %s", self.command, missing)
            self.report(None, LinkFault.NOT_INSTALLED)
            return
        with ExitStack() as opened:
            try:
                listener, child = self._open(opened)
            except (AttributeError, OSError) as error:  # Windows has no socket.AF_UNIX
                log.warning("The socket for hilo %s cannot be opened: %s", self.command, error)
                self.report(None, LinkFault.NO_SOCKET)
                return
            self._serve(listener, child)

    def _open(self, opened: ExitStack) -> tuple[SocketListener, ChildProcess | None]:
        path, child = self._path, None
        if path is None:
            path = Path(opened.enter_context(tempfile.TemporaryDirectory()), f"{self.command}.sock")
            child = opened.enter_context(closing(ChildProcess(path, self.command)))
        return opened.enter_context(closing(SocketListener(path, self.take, self.wake))), child

    def _serve(self, listener: SocketListener, child: ChildProcess | None) -> None:
        greeted, sent, seen_at = None, None, time.monotonic()
        while not self.closed:
            self._wake.clear()
            if child:
                child.keep_running()
            # Empty the outbox before reading the state, and send it after the state. An answer
            # then never reaches a phone before the state that shows what its move did.
            outgoing = [self._outbox.popleft() for _ in range(len(self._outbox))]
            if connection := listener.connection:
                seen_at = time.monotonic()
            heard = self._heard
            late = not connection and time.monotonic() > seen_at + STARTS_WITHIN
            status = heard[1] if heard and heard[0] is connection else None
            self.report(status, LinkFault.NOT_RUNNING if late else None)
            if connection:
                if connection is not greeted:
                    greeted, sent = connection, None
                    connection.send(self.greeting())
                if (state := self.state()) != sent:
                    self._send_state(connection, state, first=sent is None)
                    sent = state
                for message, to in outgoing:
                    if to in (None, connection):
                        connection.send(message)
                self.work_ahead()
            self._wake.wait(LOOK_EVERY)

    def _send_state(self, connection: Connection, state: State, first: bool) -> None:
        try:
            connection.send(self.state_message(state, first))
        except Exception as error:  # the next state may be fine, so keep the link up
            log_bug(error, f"the state for hilo {self.command}")
