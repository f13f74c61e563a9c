"""The link to a child process. systemd starts the child the moment that the socket appears."""

import json
import socket
from contextlib import ExitStack

import pytest

from hilo_device import link
from hilo_device.link import Link, LinkFault, SocketListener
from tests.support.served import until


@pytest.fixture
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("run") / "phones.sock"


@pytest.fixture
def opened():
    with ExitStack() as stack:
        yield stack


def listen(path):
    return SocketListener(path, lambda *_: None, lambda: None)


def test_the_file_appears_only_once_it_can_be_connected_to(path, opened, monkeypatch):
    there_before_listening, start = [], socket.socket.listen

    def look_and_start(self, backlog):
        there_before_listening.append(path.exists())
        start(self, backlog)

    monkeypatch.setattr(socket.socket, "listen", look_and_start)
    opened.callback((listener := listen(path)).close)
    assert there_before_listening == [False]
    assert (list(path.parent.iterdir()), path.stat().st_mode & 0o777) == ([path], 0o660)
    opened.enter_context(socket.socket(socket.AF_UNIX)).connect(str(path))
    until(lambda: listener.connection)


def test_sockets_left_by_a_power_cut_are_replaced(path, opened):
    for left in (path, path.with_suffix(".new")):
        with socket.socket(socket.AF_UNIX) as old:
            old.bind(str(left))
    opened.callback(listen(path).close)
    opened.enter_context(socket.socket(socket.AF_UNIX)).connect(str(path))
    assert list(path.parent.iterdir()) == [path]


def test_any_other_file_is_left_alone(path):
    path.write_text("mine")
    with pytest.raises(FileExistsError):
        listen(path)
    assert (path.read_text(), list(path.parent.iterdir())) == ("mine", [path])


class Counter(Link):
    command, libraries = "count", ()
    count, reported = 0, None

    def greeting(self):
        return {"hello": True}

    def state(self):
        return self.count

    def state_message(self, state, first):
        return {"count": state, "first": first}

    def take(self, sender, message):
        self.note_status(sender, message)
        self.count += 1

    def report(self, status, fault):
        self.reported = status, fault


def test_each_run_of_a_child_is_greeted_and_told_the_latest_state(path, opened, monkeypatch):
    monkeypatch.setattr(link, "STARTS_WITHIN", 0)
    monkeypatch.setattr(link, "LOOK_EVERY", 0.01)
    opened.callback((counter := Counter(path)).close)
    counter.start()
    for run in range(2):
        until(lambda: counter.reported == (None, LinkFault.NOT_RUNNING))
        with socket.socket(socket.AF_UNIX) as child, child.makefile() as lines:
            child.settimeout(30)
            child.connect(str(path))
            heard = map(json.loads, lines)
            assert [next(heard), next(heard)] == [{"hello": True}, {"count": run, "first": True}]
            child.sendall(b'{"well": true}\n')
            assert next(heard) == {"count": run + 1, "first": False}
            until(lambda: counter.reported == ({"well": True}, None))


def test_a_missing_library_is_reported_and_opens_no_socket(path):
    counter = Counter(path)
    counter.libraries = ("no_such_library",)
    counter.start()
    until(lambda: counter.reported == (None, LinkFault.NOT_INSTALLED))
    assert not path.exists()
