import asyncio
import os
import shutil
import tempfile
import threading
from contextlib import ExitStack
from pathlib import Path

import pytest

from hilo_device import link, words
from hilo_device.web.server import main as server
from tests.support.served import Phone, Served, until
from tests.web.server_thread import ServerThread

CHROMIUM_FLAGS = [
    "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-gpu",
]


@pytest.fixture
def opened():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def serve(mocker, opened, request):
    """serve(settings, data=None, seed=0): no test may leave a bug in the table's loop.

    The server is a process of its own only in tests marked `browser` or `server_process`.
    """
    if not any(map(request.node.get_closest_marker, ("browser", "server_process"))):
        mocker.patch.object(link, "ChildProcess", ServerThread)
    tables = []

    def start(*args, **options):
        tables.append(opened.enter_context(Served(*args, **options)))
        return tables[-1]

    yield start
    assert [table.loop.bugs for table in tables if table.loop.bugs] == []


@pytest.fixture
def serve_in(pseudo_language, serve, opened, mocker, tmp_path):
    """serve_in(language): as `serve`, and the table speaks it, unless `table_speaks` another.

    For the pseudo-language the server runs in this process, as no other knows it. Its
    fixture is named first, so that the language is removed only after the table has stopped.
    """

    def start(language, settings="", data=None, table_speaks=None):
        settings = f'language = "{table_speaks or language}"\n{settings}'
        if language != pseudo_language:
            return serve(settings, data)
        catalogues = shutil.copytree(words.CATALOGUES, tmp_path / "catalogues")
        (catalogues / f"{language}.mo").touch()
        mocker.patch.object(words, "CATALOGUES", catalogues)
        socket = Path(opened.enter_context(tempfile.TemporaryDirectory()), "phones.sock")
        table = serve(settings, data, socket=socket)
        until(socket.exists)
        threading.Thread(target=asyncio.run, args=[server.serve(socket)], daemon=True).start()
        assert table.port
        return table

    return start


@pytest.fixture
def phone(opened):
    """phone(table), or with a name, one that has sat down."""

    def connect(table, name=None, **options):
        new = Phone(table, **options)
        opened.callback(new.drop)
        return new.does("sit", name=name) if name else new

    return connect


@pytest.fixture(scope="module")
def chromium():
    path = next(filter(None, map(shutil.which, ("chromium", "google-chrome"))), None)
    if path is None:
        pytest.skip("needs Chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def browse(chromium, opened):
    """browse(table, name): a phone's browser, under a host name, and so with no secure context."""
    from tests.support.browser import Guest

    guests = []

    def visit(table, name=None, **options):
        guests.append(guest := Guest(chromium, table, **options))
        opened.callback(guest.context.close)
        return guest.sit(name) if name else guest

    yield visit
    assert [error for guest in guests for error in guest.errors] == []


@pytest.fixture
def long():
    return bool(os.environ.get("HILO_SOAK") or os.environ.get("HILO_BROWSERS"))


@pytest.fixture
def slow(long):
    if not long:
        pytest.skip("slow: `make test-browsers` runs it")
