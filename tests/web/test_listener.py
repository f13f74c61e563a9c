"""The table's socket. A path unit starts the server the moment that its file appears."""

import socket

import pytest

from hilo_device.link import SocketListener
from tests.support.served import until


@pytest.fixture
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("run") / "phones.sock"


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
