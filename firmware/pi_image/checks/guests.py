"""Eight phones on this computer, which reach the emulated table through a port on loopback."""

import http.client
import json
import socket
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing

from firmware.pi_image.checks.emulator import Pi
from firmware.pi_image.checks.reference_table import records_of, unpacked
from tests.support.served import Phone

NAMES = ("Ann", "Bo", "Zoë", "Дмитро", "Łucja", "美咲", "Gus", "Hal")  # so that every font loads
PING_EVERY = 3  # seconds, as the page does
PATIENCE = 900  # of this computer's seconds, for one answer


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as unused:
        return unused.getsockname()[1]


def lan(port: int) -> str:
    """For QEMU's -netdev: a network that leads nowhere, with the table's page at this port."""
    return f"user,id=lan,restrict=on,hostfwd=tcp:127.0.0.1:{port}-:8080"


class Guests:
    """They sit down at once. The first is the host."""

    def __init__(self, pi: Pi, port: int) -> None:
        self.pi, self.port = pi, port
        pi.until("ss -ltn | grep -q :8080 && ip address | grep -q 'inet 10\\.'")
        with closing(sqlite3.connect(unpacked(pi, records_of(pi)) / "hilo.db")) as records:
            (code,) = records.execute("SELECT value FROM notes WHERE key = 'phone-code'").fetchone()
        self.code = json.loads(code)
        self.phones: list[Phone] = []
        self._pinged_at = time.monotonic()
        for name in NAMES:
            self.phones.append(phone := Phone(self))
            phone.socket.settimeout(PATIENCE)
            self.do(phone, "sit", name=name)
        self.host = self.phones[0]

    def get(self, path: str) -> http.client.HTTPResponse:
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        connection.request("GET", path)
        (response := connection.getresponse()).read()
        connection.close()
        return response

    @property
    def view(self) -> dict:
        return self.host.view

    def at(self, place: int) -> Phone:
        return next(phone for phone in self.phones if phone.view["me"]["place"] == place)

    def do(self, phone: Phone, what: str, **fields: object) -> None:
        """Make a move, and wait until every phone has seen it."""
        if time.monotonic() > self._pinged_at + PING_EVERY:
            self.ping()
        refusal = phone.tries(what, **fields)
        assert refusal is None, f"{what} {fields} was refused: {refusal}"
        for other in self.phones:
            other.sees(lambda view: view["step"] >= phone.view["step"])

    def ping(self) -> None:
        """Keep every socket open, and read all that it has been sent."""
        for phone in self.phones:
            phone.socket.send('{"do":"ping"}')
        for phone in self.phones:
            while (message := phone.receive()) != {}:
                assert message, "The table has dropped a phone"
        self._pinged_at = time.monotonic()

    def wait_for(self, found: Callable[[dict], object], what: str) -> None:
        def look() -> object:
            time.sleep(1)  # a page may send only so much
            self.ping()
            return found(self.view)

        self.pi.wait_for(look, what, seconds=30)

    def start(self, game: str, choices: dict[str, object]) -> None:
        self.do(self.host, "start", game=game, choices=choices, bots=0)

    def leave(self) -> None:
        for phone in self.phones:
            phone.drop()
