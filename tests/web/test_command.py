"""`hilo sim --phones --headless`, and `hilo serve`."""

import re
import socket
import subprocess
import sys
from types import SimpleNamespace

import ifaddr
import pytest

from hilo_device.app.devices import PhonePlace
from hilo_device.sim.phones import place
from hilo_device.web.invitation import own_address
from tests.support.running import hilo
from tests.support.served import PATIENCE, Served

SIM = [sys.executable, "-m", "hilo_device", "sim", "--headless"]


def test_a_phone_and_typed_lines_play_one_table(phone, opened, tmp_path):
    command = [*SIM, "--phones", "127.0.0.1:0", "--frames", tmp_path]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    sim = opened.enter_context(subprocess.Popen(command, text=True, **pipes))
    opened.callback(sim.kill)
    port, code = re.fullmatch(
        r"Phones: http://127.0.0.1:(\d+)/(\w+)\n", sim.stdout.readline()
    ).groups()
    table = SimpleNamespace(port=int(port), code=code, get=lambda path: Served.get(table, path))
    ann = phone(table, "Ann").does("add-seat").does("start", game="dice", choices={}, bots=0)
    sim.stdin.write("press gess\nwait 0.5\n" + "press guess\n" * 3)
    sim.stdin.close()
    assert ann.sees(lambda view: view["round"]["waitingFor"] == [0])["bets"][1] == [0, 0, 5]
    sim.terminate()
    assert sim.wait(PATIENCE) == 0
    assert "standard input, line 1: no button is called 'gess'" in sim.stderr.read()
    assert list(tmp_path.glob("*-display.png"))
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", table.port))


def test_without_phones_it_ends_with_its_input():
    ran = subprocess.run(SIM, input="wait 0.4\npress guess\n", capture_output=True, text=True)
    assert (ran.returncode, "How many are playing?" in ran.stdout) == (0, True)


def test_what_cannot_be_served_is_said(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken = f"127.0.0.1:{other.getsockname()[1]}"
        ran = subprocess.run([*SIM, "--phones", taken], input="", capture_output=True, text=True)
    assert (ran.returncode, "The port is in use" in ran.stderr) == (2, True)
    command = [*SIM[:3], "serve", "--socket", tmp_path / "none"]
    ran = subprocess.run(command, capture_output=True, text=True)
    assert (ran.returncode, "no table answers at" in ran.stderr) == (2, True)
    assert "virtual time" in hilo("sim", "--script", "-", "--phones", "127.0.0.1:0").err
    for wrong in ("127.0.0.1:70000", "http://hilo:80"):
        assert "write it as HOST:PORT" in hilo("sim", "--phones", wrong).err


def test_a_host_or_a_port_may_be_left_out():
    typed = ("hilo.test:81", "10.0.0.20", "8000", ":8000", "0.0.0.0:0")
    meant = [("hilo.test", 81), ("10.0.0.20", None), ("", 8000), ("", 8000), ("", 0)]
    assert list(map(place, typed)) == [PhonePlace(*each) for each in meant]


@pytest.mark.parametrize(
    ("found", "shown"),
    [
        (["127.0.0.1", "172.17.0.1", "10.8.0.2", "192.168.1.5"], "192.168.1.5"),
        (["172.17.0.1", "10.0.0.7"], "10.0.0.7"),
        (["127.0.0.1", "169.254.3.4"], None),
    ],
)
def test_a_laptop_shows_its_likeliest_address(found, shown, monkeypatch):
    adapters = [ifaddr.Adapter(ip, ip, [ifaddr.IP(ip, 24, ip)]) for ip in found]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert own_address() == shown
