"""The socket between the table and a child process: the phones' server or the MQTT client.

The table sends `{"listen": [host, port]}` once, `{"state": ...}` whenever that changes, and
`{"answer": ID, ...}` for each question. The server sends `{"status": ...}` and
`{"ask": KIND, "id": ID, ...}`. After the first state, its `public` holds only what has changed.

Where no service manager runs that process, the table runs it as its own child.
"""

import json
import logging
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any

Json = dict[str, Any]

MAX_QUESTION = 256 * 1024  # bytes in a line from the server
MAX_ANSWER = 64 * 1024 * 1024


def encode(message: Json) -> bytes:
    return json.dumps(message, separators=(",", ":")).encode() + b"\n"


def changes(old: Json, new: Json) -> Json:
    """The keys that differ. One that has gone is None."""
    differing = {
        key: value
        for key, value in new.items()
        if key not in old or (old[key] is not value and old[key] != value)
    }
    return differing | dict.fromkeys(old.keys() - new.keys())


SEND_TIMEOUT = 5.0  # a server that reads nothing for this long is dropped
POLL = 0.2

log = logging.getLogger(__name__)


class Connection:
    """One run of the server. An answer goes to the run that asked, or nowhere."""

    def __init__(self, peer: socket.socket) -> None:
        self._peer = peer
        peer.settimeout(SEND_TIMEOUT)

    def send(self, message: Json) -> None:
        try:
            self._peer.sendall(encode(message))
        except OSError:
            self.hang_up()

    def receive(self, take: Callable[[Json], None]) -> None:
        """Until the server goes, or says something that is no message."""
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


class Listener:
    """`take` gets each message. `changed` is called when a server comes or goes."""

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
            except Exception as error:  # whatever a server says, the next one must be heard
                log.warning("The process at %s was dropped: %s", self._path, type(error).__name__)
            self.connection = None
        self._changed()


def _listen_at(path: Path, listening: socket.socket) -> None:
    """The file appears last, as systemd starts the server as soon as it sees it."""
    draft = path.with_suffix(".new")
    for old in (path, draft):
        if old.is_socket():  # left by a power cut
            old.unlink()
    listening.bind(str(draft))
    try:
        draft.chmod(0o660)
        listening.listen(1)
        path.hardlink_to(draft)  # a rename would replace a file that is no socket
    finally:
        draft.unlink()


RESTART_AFTER = 1.0
STARTS_WITHIN = 30.0  # seconds; after that a missing process is a fault
LOOK_EVERY = 1.0
CANNOT_OPEN = (AttributeError, OSError)  # Windows has no AF_UNIX


class OwnServer:
    def __init__(self, socket: Path, command: str) -> None:
        self._command = [sys.executable, "-m", "hilo_device", command, "--socket", str(socket)]
        self._process: subprocess.Popen[bytes] | None = None
        self._started_at = -RESTART_AFTER

    def keep_running(self) -> None:
        running = self._process and self._process.poll() is None
        if not running and time.monotonic() >= self._started_at + RESTART_AFTER:
            self._started_at = time.monotonic()
            # In a session of its own, Ctrl-C reaches only the table. It exits when the table does.
            self._process = subprocess.Popen(
                self._command, stdin=subprocess.DEVNULL, start_new_session=True
            )

    def close(self) -> None:
        if self._process:
            self._process.kill()  # it has nothing to save
            self._process.wait()


def open_link(
    path: Path | None,
    command: str,
    take: Callable[[Connection, Json], None],
    changed: Callable[[], None],
    opened: ExitStack,
) -> tuple[Listener, OwnServer | None]:
    """With no `path`, the table runs `hilo COMMAND` itself. Raises one of `CANNOT_OPEN`."""
    server = None
    if path is None:
        path = Path(opened.enter_context(tempfile.TemporaryDirectory()), f"{command}.sock")
        server = opened.enter_context(closing(OwnServer(path, command)))
    return opened.enter_context(closing(Listener(path, take, changed))), server
