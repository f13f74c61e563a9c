"""Tables and a real broker, through restarts of both."""

import time
from random import Random

import pytest

from hilo_device.dates import NIGHT_ENDS_AFTER
from hilo_device.games.dice.moves import DiceFeat
from hilo_device.mqtt.client.main import Pace
from hilo_device.mqtt.status import BrokerFault
from hilo_device.table.commands import OWNER
from hilo_device.table.owner import ForgetEveryone, NewNight
from hilo_device.table.regulars import StrikeName
from tests.mqtt.mosquitto import until
from tests.support import people as do


def best(table, lists="records"):
    return [tuple(holder) for holder in getattr(table.status, lists).get(DiceFeat.BEST_WIN, ())]


def two_tables(bar):
    bar.open()
    window, garden = bar.table("Window"), bar.table("Garden")
    window.win("Ann", 5)
    garden.win("Zoë", 9)
    until(lambda: best(window) == best(garden) == [("Zoë", 9, "Garden"), ("Ann", 5, "Window")])
    return window, garden


def disagreeing(tables, expected):
    seen = {t.name: (*t.status[:3], best(t), best(t, "records_tonight")) for t in tables}
    return {name: each for name, each in seen.items() if each != expected}


@pytest.mark.soak
def test_every_table_ends_with_the_right_leaderboard(bar, count):
    chance, broker = Random(1), bar.open(persistent=True)
    pace = count(Pace(0.05, 0.2, 1), Pace(0.5, 2, 10))
    tables = [bar.table(f"T{number}", pace=pace) for number in range(count(4, 50))]
    names = [f"Guest {number}" for number in range(count(5, 40))]
    wins, struck = [], {}  # each struck name, with the table that now refuses it

    def right(tonight):
        found = {}
        for chips, name, table, is_tonight in sorted(wins, key=lambda w: (-w[0], w[2].id)):
            if name not in struck and (is_tonight or not tonight):
                found.setdefault(name, (name, chips, table.name))
        return list(found.values())[:3]

    def play():
        for table in chance.sample(tables, len(tables)):
            if table.on:
                name, most = chance.choice(names), max((win[0] for win in wins), default=1)
                chips = most + chance.randint(-1, 2) or 1  # so that there are ties between tables
                repeated = any(w[0] == chips and w[2] is table for w in wins)
                if not repeated and struck.get(name) is not table:
                    wins.append([table.win(name, chips), name, table, True])

    def lose_everything():
        broker.kill()
        broker.store.unlink(missing_ok=True)

    for number in range(count(3, 6)):
        play()
        for table in chance.sample(tables, len(tables) // 4):
            table.stop()
        # Killed, it comes back with what it saved a round ago.
        (broker.stop, broker.kill, lose_everything)[number % 3]()
        play()
        broker.start()
        for table in tables:
            if not table.on:
                table.start()
        leader = max(wins, key=lambda win: win[0])[2]
        if number % 2:
            name = right(False)[0][0]
            struck[name] = leader
            leader.do(StrikeName(name), actor=OWNER)
        else:
            leader.do(NewNight(), actor=OWNER)
            for win in wins:
                win[3] &= win[2] is not leader
        expected = True, None, len(tables) - 1, right(False), right(True)
        assert len(right(False)) == 3

        deadline = time.monotonic() + 60
        while (wrong := disagreeing(tables, expected)) and time.monotonic() < deadline:
            time.sleep(0.1)
        assert not wrong, f"round {number}: {len(wrong)} tables differ from {expected}"
    assert not any(table.driver.loop.bugs for table in tables)


def test_attract_mode_shows_another_tables_record(bar):
    window, _ = two_tables(bar)
    window.driver.wait(121)
    assert [(each.title, each.records[0][1:3]) for each in window.driver.board.records] == [
        ("Bar's best tonight", ("+9 in one round", "Zoë")),
        ("Bar's best ever", ("+9 in one round", "Zoë")),
    ]
    assert do.screen(window.driver).body.text == "+9 in one round at Garden"


def test_a_name_struck_here_goes_though_another_table_holds_it(bar):
    window, garden = two_tables(bar)
    watcher = bar.watch()
    window.do(StrikeName("ZOË"), actor=OWNER)
    until(lambda: best(window) == best(garden) == [("Ann", 5, "Window")])
    until(lambda: watcher.latest(f"{window.id}/records")["struck"])
    assert b"zo" not in watcher.on(f"{window.id}/records")[-1].payload.lower()


def test_a_name_struck_at_another_table_leaves_the_broker(bar):
    window, garden = two_tables(bar)
    watcher = bar.watch()

    def lists_with_her():
        sent = [watcher.on(f"{garden.id}/{kind}") for kind in ("records", "tonight")]
        return sum("Zoë" in each[-1].payload.decode() for each in sent if each)

    until(lambda: lists_with_her() == 2)
    window.do(StrikeName("ZOË"), actor=OWNER)
    until(lambda: lists_with_her() == 0)


def test_a_wipe_takes_the_tables_names_off_the_broker(bar):
    window, garden = two_tables(bar)
    garden.do(ForgetEveryone(), actor=OWNER)
    until(lambda: best(window) == best(window, "records_tonight") == [("Ann", 5, "Window")])
    latecomer = bar.watch()
    until(lambda: latecomer.on(f"{garden.id}/records"))
    assert not any("Zoë".encode() in message.payload for message in latecomer.heard)


def test_a_table_that_is_off_keeps_its_records_until_they_are_cleared(bar):
    window, garden = two_tables(bar)
    watcher = bar.watch()
    until(lambda: watcher.latest(f"{garden.id}/status") == "online")
    garden.stop()
    until(lambda: watcher.latest(f"{garden.id}/status") == "offline")
    window.stop()
    window.start()
    until(lambda: best(window) == [("Zoë", 9, "Garden"), ("Ann", 5, "Window")])
    for kind in ("records", "tonight"):
        watcher.publish(f"hilo/{garden.id}/{kind}", "")
    until(lambda: not window.status.others)


def test_what_the_broker_has_lost_is_forgotten(bar):
    window, garden = two_tables(bar)
    garden.stop()
    bar.broker.kill()
    until(lambda: window.status.fault is BrokerFault.NO_ANSWER)
    assert best(window)[0] == ("Zoë", 9, "Garden")
    bar.broker.start()
    until(lambda: best(window) == [("Ann", 5, "Window")])


def test_tonight_ends_for_a_table_that_nobody_has_played(bar):
    window, garden = two_tables(bar)
    garden.driver.clock.time += NIGHT_ENDS_AFTER
    garden.driver.wait(0)
    assert not garden.view.records_tonight
    until(lambda: best(window, "records_tonight") == [("Ann", 5, "Window")])
    assert best(window)[0] == ("Zoë", 9, "Garden")


def test_tonight_runs_out_while_its_table_is_off(bar):
    bar.open()
    garden = bar.table("Garden")
    garden.win("Zoë", 9)
    garden.driver.clock.time += 3600
    garden.stop()
    garden.start()
    watcher = bar.watch()
    until(lambda: watcher.latest("/config") and watcher.latest("/tonight"))
    left = pytest.approx(NIGHT_ENDS_AFTER - 3600, abs=90)
    until(lambda: watcher.on("/tonight")[-1].properties.MessageExpiryInterval == left)
    assert all(message.properties.MessageExpiryInterval for message in watcher.heard)


def test_a_frozen_broker_holds_up_no_move_and_then_catches_up(bar):
    window, garden = two_tables(bar)
    bar.broker.freeze()
    for chips in range(10, 30):
        window.win("Ann", chips)
    until(lambda: best(window)[0] == ("Ann", 29, "Window"))
    assert best(garden)[0] == ("Zoë", 9, "Garden")
    bar.broker.freeze(False)
    until(lambda: best(garden)[0] == ("Ann", 29, "Window"))


def test_events_are_not_retained_nor_saved_up_for_a_broker_that_is_down(bar):
    bar.open()
    table, watcher = bar.table("Window"), bar.watch()
    until(lambda: table.status.connected)
    table.win("Ann", 5)
    until(lambda: watcher.latest("/event") == {"event_type": "game_over", "game": "dice"})
    latecomer = bar.watch()
    until(lambda: latecomer.latest("/status") and latecomer.latest("/config"))
    assert not latecomer.on("/event")
    bar.broker.kill()
    until(lambda: table.status.fault)
    table.win("Ann", 6)
    time.sleep(0.1)
    bar.broker.start()
    watcher = bar.watch()
    until(lambda: table.status.connected)
    assert not watcher.on("/event")


def test_health_follows_a_fault(bar):
    bar.open()
    table, watcher = bar.table("Window", "home_assistant = false"), bar.watch()
    until(lambda: watcher.latest("/health"))
    assert watcher.latest("/health")["ok"]
    table.driver.unplug("display")
    table.driver.press("higher")
    until(lambda: not watcher.latest("/health")["ok"])
    assert list(watcher.latest("/health")["faults"]) == ["display"]
    assert not watcher.on("/config")


def test_nothing_that_arrives_changes_the_table(bar):
    bar.open()
    table, watcher = bar.table("Window"), bar.watch()
    table.win("Ann", 5)
    until(lambda: table.status.connected)
    before = table.driver.loop.table.state
    record = {"table": "Odd", "records": {"best-win": [{"name": "Bo", "score": 7}]}}
    for kind in ("set", "event", "state", "records", "tonight"):
        watcher.publish(f"hilo/{table.id}/{kind}", record | {"ask": "move", "id": 1})
    watcher.publish("hilo/large/records", record | {"table": "Large", "more": "x" * 1_000_000})
    watcher.publish("hilo/deep/records", "[" * 8000)
    watcher.publish("hilo/bytes/records", b"\xff\xfe\x00")
    watcher.publish("hilo/last/records", record | {"table": "Last"})
    until(lambda: best(table) == [("Bo", 7, "Last"), ("Ann", 5, "Window")])
    assert (table.status.others, table.status.fault) == (1, None)
    assert table.driver.loop.table.state is before


def test_the_owners_menu_tells_of_the_broker_and_strikes_another_tables_name(bar):
    window, garden = two_tables(bar)
    window.driver.wait(121)
    window.driver.press("guess")  # out of attract mode
    do.become_owner(window.driver)
    do.choose(window.driver, "Other tables")
    assert window.driver.board.headline == "Window"
    assert window.driver.board.detail == "Connected, with 1 other table."
    window.driver.press("guess")
    do.choose(window.driver, "Names", "Ban a name", "Zoë")
    window.driver.press("guess")
    until(lambda: best(garden) == [("Ann", 5, "Window")])
