"""Connections drop, the server dies and the power fails. No move lands twice, or late."""

import json
import signal
import socket
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from hilo_device.app.devices import Submission
from hilo_device.games.dice.moves import Staked
from hilo_device.hal.network import MockNetwork, Mode
from hilo_device.link import encode
from hilo_device.table.commands import OWNER, Accepted
from hilo_device.table.owner import ChangeSetting
from hilo_device.web.host import MOST_QUEUED, PhoneHost, Serving
from hilo_device.web.questions import Shown
from hilo_device.web.status import ServerFault
from tests.support import people as do
from tests.support.served import PATIENCE, until


def start_dice(table, phones):
    phones[0].does("start", game="dice", choices={}, bots=0)
    for each in phones:
        each.catch_up(table)


@pytest.fixture
def service(tmp_path_factory, opened):
    """As under systemd: `run()` starts the server, on the socket that the table is given."""
    path = tmp_path_factory.mktemp("run") / "phones.sock"

    def run():
        until(path.exists)
        command = [sys.executable, "-m", "hilo_device", "serve", "--socket", path]
        server = opened.enter_context(subprocess.Popen(command))
        opened.callback(server.kill)
        return server

    run.path = path
    return run


@pytest.mark.soak
def test_each_command_is_applied_once_over_connections_that_drop_and_repeat(serve, phone, count):
    table = serve("[dice]\nstarting_chips = 9999\nrounds = 0")
    rounds, each = count(2, 25), count(10, 50)
    phones = [phone(table, f"Seat {number}") for number in range(8)]
    start_dice(table, phones)
    applied, sent, chances = [], [[] for _ in phones], list(map(Random, range(8)))
    table.loop.outputs.subscribers.append(
        lambda update, _: applied.extend(e for e in update.events if isinstance(e, Staked))
    )

    def bet(number):
        me, chance, trouble = phones[number], chances[number], Counter()
        me.catch_up(table)
        for stake in range(1, each + 1):
            sent[number].append(message := me.message("stakes", stakes={"hi": stake}))
            while (mishap := chance.choice(["drop", "twice", "old", *[None] * 5])) is not None:
                trouble[mishap] += 1
                # An old stake that landed again would show, as it changes the bet.
                me.socket.send(chance.choice(sent[number][-9:]) if mishap == "old" else message)
                if mishap == "drop":
                    me.connect()
            assert me.send(message) is None
            time.sleep(0.06)  # within the limit on messages
        me.does("ready", on=True)
        return trouble

    trouble = Counter()
    with ThreadPoolExecutor(8) as pool:
        for _ in range(rounds):
            trouble += sum(pool.map(bet, range(8)), Counter())
            phones[0].catch_up(table)
            phones[0].does("roll")
    stakes = [stake for move in applied for stake in move.stakes]
    for number in range(8):
        own = [total for seat, _, total in stakes if seat == f"Seat {number}"]
        assert own == list(range(1, each + 1)) * rounds
    assert min(trouble[mishap] for mishap in ("drop", "twice", "old")) > rounds * each / 2


def test_a_move_sent_again_or_late_changes_nothing(serve, phone):
    table = serve()
    ann = phone(table, "Ann")
    start_dice(table, [ann])
    ann.does("stakes", stakes={"hi": 1}).does("stakes", stakes={"hi": 2})
    undo = ann.message("undo")
    assert ann.send(undo) is None
    ann.connect()
    assert (ann.send(undo), table.game.bets) == (None, {"Ann": {"hi": 1}})
    old_step = ann.view["step"]
    ann.does("ready", on=True).does("roll")
    assert (ann.tries("stakes", stakes={"hi": 9}, step=old_step), table.game.bets) == (
        "TOO_LATE",
        {},
    )


def test_after_a_power_cut_a_phone_has_its_seat_and_its_old_moves_are_refused(
    serve, phone, tmp_path
):
    table = serve(data=tmp_path)
    ann, port = phone(table, "Ann"), table.port
    start_dice(table, [ann])
    ann.does("stakes", stakes={"hi": 1}).does("stakes", stakes={"hi": 2})
    ann.send(undo := ann.message("undo"))
    table.close()
    table = serve(data=tmp_path, port=port)
    assert table.port == port
    ann.code = ""
    ann.connect()
    assert (ann.view["me"]["place"], ann.view["bets"]) == (0, [[0, 0, 1]])
    assert ann.send(json.dumps(json.loads(undo) | {"step": ann.view["step"]})) == "TOO_LATE"
    token = ann.cookie.split("=")[1].encode()
    assert not [
        path for path in tmp_path.rglob("*") if path.is_file() and token in path.read_bytes()
    ]


def test_a_stopped_or_dead_server_delays_no_press(serve, phone, service):
    table = serve(socket=service.path)
    server = service()
    ann = phone(table, "Ann")
    assert service.path.stat().st_mode & 0o777 == 0o660
    start_dice(table, [ann])
    server.send_signal(signal.SIGSTOP)
    table.wait(0.4)
    table.press("lower", "guess", "guess")
    until(lambda: table.game.bets)
    server.kill()
    until(lambda: table.status.invitation is None)
    table.press("guess")
    until(lambda: table.headline == "All bets in?")
    service()
    until(lambda: table.status.invitation)
    ann.connect()
    assert ann.view["round"]["waitingFor"] == []


def test_switched_off_the_table_listens_on_nothing(serve, service):
    network = MockNetwork()
    table = serve(socket=service.path, network=network)
    server, port = service(), table.port
    assert (network.mode, table.status.invitation.address) == (Mode.ON, f"192.168.1.23:{port}")
    table.loop.devices.inbox.put(Submission(OWNER, ChangeSetting("phones.enabled", False)))
    assert server.wait(PATIENCE) == 0
    until(lambda: network.mode is Mode.OFF)
    assert not service.path.exists()
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", port))


def test_when_no_phone_gets_through_the_table_offers_its_hotspot(serve):
    table = serve(network=MockNetwork())
    assert (table.port > 0, table.status.visited) == (True, False)
    do.menu(table, "Phones", "Use the hotspot")
    table.press("guess")
    assert until(lambda: table.status.network.hotspot).name == "Hi-Lo 7F3A"
    assert table.status.invitation.url.startswith("http://10.42.0.1:")
    table.get("/")
    until(lambda: table.status.visited)


def test_a_port_in_use_is_reported_and_taken_when_it_is_free(serve):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        table = serve(port=port)
        until(lambda: table.status.fault is ServerFault.PORT_IN_USE)
    assert table.port == port


def test_a_flood_puts_few_commands_ahead_of_a_press(start_hilo_table, service, opened):
    table, waiting = start_hilo_table("[phones]\nenabled = true"), []
    shown = Shown(do.views(table), table.settings)
    serving = Serving("127.0.0.1", 0, service.path, None)
    host = PhoneHost(
        serving, shown, lambda _, reply: waiting.append(reply), lambda _: None, lambda *_: None
    )
    opened.callback(host.close)
    server = opened.enter_context(socket.socket(socket.AF_UNIX))
    until(lambda: server.connect_ex(str(service.path)) == 0)
    question = {"ask": "move", "id": 1, "phone": "p", "code": "", "move": {"do": "arrive"}}
    server.sendall(encode(question) * 100)
    until(lambda: len(waiting) >= MOST_QUEUED)
    waiting[0](Accepted(()))
    until(lambda: len(waiting) > MOST_QUEUED)
    time.sleep(0.1)
    assert len(waiting) == MOST_QUEUED + 1
