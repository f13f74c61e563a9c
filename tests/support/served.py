"""A table in real time with its real server, and a phone with no browser."""

import http.client
import json
import secrets
import threading
import time
from contextlib import suppress

import websocket

from hilo_device.app.devices import PhonePlace
from hilo_device.settings.parsing import parse_settings
from hilo_device.sim.driver import LiveDriver

PATIENCE = 30  # seconds; only a failing test waits this long
BEAT = 5  # seconds between a phone's signs of life


def until(condition, patience=PATIENCE):
    deadline = time.monotonic() + patience
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return result


class Served(LiveDriver):
    def __init__(self, settings="", data=None, seed=0, port=0, **place):
        parsed = parse_settings(f"{settings}\n[phones]\nenabled = true")
        super().__init__(parsed, data, seed, (), PhonePlace("127.0.0.1", port, **place))

    @property
    def status(self):
        return self.loop.console.context.phones

    @property
    def port(self):
        return int(until(lambda: self.status.invitation).address.split(":")[1])

    @property
    def code(self):
        """As the table shows it."""
        until(lambda: self.status.invitation)
        until(lambda: self.status.invitation.code == self.state.notes.phone_code)
        return self.status.invitation.code

    @property
    def state(self):
        return self.loop.table.state

    @property
    def game(self):
        return self.state.play.game

    def get(self, path, method="GET", **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        try:
            connection.request(method, path, headers=headers)
            response = connection.getresponse()
            response.body = response.read()
        finally:
            connection.close()
        return response


def keep_alive(socket, dropped):
    """The server drops a silent socket. Picking no game, unlike a ping, gets no answer."""
    with suppress(OSError, websocket.WebSocketException):
        while not dropped.wait(BEAT):
            socket.send('{"do":"pick","game":""}')


class Phone:
    """It speaks as the page does, and keeps every message that it is sent."""

    def __init__(self, table, code=None, board=False):
        self.port, self.code, self.board = table.port, table.code if code is None else code, board
        self.cookie = table.get("/").getheader("Set-Cookie").split(";")[0]
        self.tab, self.number, self.heard, self.socket = secrets.token_hex(4), 0, [], None
        self.connect()

    def connect(self):
        self.drop()
        self.view = self.closed = None
        url = f"ws://127.0.0.1:{self.port}/socket?code={self.code}{'&board=1' * self.board}"
        self.socket = websocket.create_connection(
            url,
            PATIENCE,
            cookie=self.cookie,
            http_no_proxy=["127.0.0.1"],
            skip_utf8_validation=True,
        )
        self._dropped = threading.Event()
        threading.Thread(target=keep_alive, args=[self.socket, self._dropped], daemon=True).start()
        self.receive()

    def drop(self):
        if self.socket:
            self._dropped.set()
            self.socket.shutdown()

    def receive(self):
        """None once the server has closed the socket."""
        if not (text := self.socket.recv()):
            return None
        self.heard.append(text)
        message = json.loads(text)
        self.view = message.get("view", self.view)
        self.closed = message.get("closed")
        if "change" in message:
            self.view = self.view | message["change"]
        return message

    def sees(self, condition):
        while not condition(self.view):
            assert self.receive() is not None
        return self.view

    def message(self, do, **fields):
        self.number += 1
        stamp = {"tab": self.tab, "n": self.number, "run": self.view["run"]}
        return json.dumps({"do": do, "step": self.view["step"], **stamp, **fields})

    def send(self, message):
        """Why it is refused, or None."""
        self.socket.send(message)
        while (answer := self.receive()).get("answer") != json.loads(message)["n"]:
            pass
        return answer.get("refused")

    def tries(self, do, **fields):
        return self.send(self.message(do, **fields))

    def does(self, do, **fields):
        assert self.tries(do, **fields) is None
        return self

    def catch_up(self, table):
        return self.sees(lambda view: view["step"] == table.state.step)
