"""An owner: how they get the page's code, and a page of theirs with no browser."""

import http.client
import json

from hilo_device.app.devices import Submission
from hilo_device.console.screens import Scan
from tests.support import people as do
from tests.support.qr_reader import decoded
from tests.support.served import PATIENCE, until

SETTINGS = """players = ["Ann", "Zoë", "<b>Cy</b>"]
venue = {name = "The Crown", time_zone = "UTC"}
wifi = {name = "Bar", password = "open sesame"}
"""


def submit(table, actor, command):
    results = []
    table.loop.devices.inbox.put(Submission(actor, command, reply=results.append))
    assert until(lambda: results)[0]


def new_code(table):
    """Without the buttons, which take half a second a press in real time."""
    assert table.port
    return table.loop.owner.access.new_code()


def scanned(table):
    """What a phone's camera reads from the OLED."""

    def read():
        return decoded(table.picture().resize((512, 256), 0))

    until(lambda: isinstance(do.screen(table).body, Scan))
    return until(lambda: "/owner#" in (text := read()) and text)


class Visitor:
    def __init__(self, table, cookie=""):
        self.port, self.cookie = table.port, cookie

    def send(self, path, body=None, **headers):
        headers = {"Cookie": self.cookie, "Origin": f"http://127.0.0.1:{self.port}", **headers}
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        try:
            connection.request("GET" if body is None else "POST", path, body, headers)
            response = connection.getresponse()
            response.body = response.read()
        finally:
            connection.close()
        return response

    def enter(self, code):
        response = self.send("/owner/enter", code.encode())
        self.cookie = response.getheader("Set-Cookie", self.cookie).split(";")[0]
        return response.status

    def tries(self, do, **fields):
        return self.send("/owner/ask", json.dumps({"do": do, **fields}))

    def ask(self, do, **fields):
        response = self.tries(do, **fields)
        assert response.status == 200
        return json.loads(response.body)

    def download(self, file):
        self.ask("make", file=file)
        until(lambda: self.ask("progress", file=file)["done"])
        return self.send(f"/owner/file/{file}")
