"""The bytes that the real server sends a phone to load the page, in the language that takes most.

They count the page, its scripts, fonts and pictures, and the first view, with gzip. That view is
the largest there is: a full mat after a roll, where every name is 40 emoji.
"""

import gzip
import re
from collections.abc import Iterator
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from urllib.parse import urljoin

from benchmarks.figures import Figure
from benchmarks.services import Services
from benchmarks.setting import Setting
from hilo_device.engine.rules import MAX_SEATS
from hilo_device.names import MAX_NAME
from hilo_device.web.state import FACES
from hilo_device.words import languages
from tests.support.served import PATIENCE

LINKED = re.compile(
    r'(?:\b(?:href|src)=|\bfrom |^import |\burl\()"([\w./-]+\.(?:js|css|svg|woff2?))"', re.M
)
LONGEST_NAMES = ["🎲" * (MAX_NAME - 1) + str(seat) for seat in range(MAX_SEATS)]
STAKE = 60  # the largest that every spot takes
FRAME_HEADER = 4  # bytes before a WebSocket message of up to 64 kB


class Browser(HTTPConnection):
    """It has an empty cache, and one connection."""

    def __init__(self, port: int, headers: dict[str, str]) -> None:
        super().__init__("127.0.0.1", port, PATIENCE)
        self._headers = {"Accept-Encoding": "gzip", "Origin": f"http://127.0.0.1:{port}", **headers}
        self.requests = self.bytes_received = 0

    def fetch(self, path: str, body: str | None = None) -> str:
        self.request("POST" if body else "GET", path, body, self._headers)
        response = self.getresponse()
        assert response.status == 200, (path, response.status)
        sent = response.read()
        self.requests += 1
        self.bytes_received += len(response.headers.as_bytes()) + len(sent)
        whole = gzip.decompress(sent) if response.getheader("Content-Encoding") else sent
        return whole.decode(errors="replace")  # a font is no text, and links to nothing

    def load(self, page: str) -> list[str]:
        """Fetch a page and all that it links or imports, however indirectly. Returns the paths."""
        paths = [page]
        for path in paths:
            linked = (urljoin(path, link) for link in LINKED.findall(self.fetch(path)))
            paths += [new for new in dict.fromkeys(linked) if new not in paths]
        return paths


def measure(setting: Setting) -> Iterator[Figure]:
    with ExitStack() as opened:
        table = Services(setting, setting.scratch / "downloads", opened)
        table.seat(LONGEST_NAMES)
        table.start_casino()
        table.fill_mats(STAKE)
        table.roll()
        table.fill_mats(STAKE)
        (phone := table.phones[0]).connect()
        first_view = FRAME_HEADER + len(phone.heard[-1].encode())
        page = max(_page_bytes(table, code) for code in languages())
    what = "All that a phone loads to play, in the longest language"
    yield Figure(what, "kB", (page + first_view) / 1000, most=150)


def _page_bytes(table: Services, language: str) -> int:
    with closing(Browser(table.port, {"Accept-Language": language})) as browser:
        assert f"/in/{language}/web/page/words.js" in browser.load(f"/{table.code}")
        for face in FACES:
            browser.fetch(f"/in/{language}/web/page/reactions/{face}.svg")
        return browser.bytes_received
