"""What an idle table shows a passer-by, and what the owner reads the morning after."""

from collections import Counter

import pytest

from hilo_device.app.devices import Submission
from hilo_device.console.scenes.idle import BOARDS_LAST
from hilo_device.games import Roll
from hilo_device.games.dice.commands import KeyInRoll, Lock, SetStakes, StartDice
from hilo_device.hal.events import PartStatus
from hilo_device.hal.faults import Fault, Part
from hilo_device.mqtt.client.leaderboard import Leaderboard
from hilo_device.mqtt.client.topics import ListTopic
from hilo_device.mqtt.messages import TableReport, mark_of, messages_of
from hilo_device.names import name_key
from hilo_device.settings.parsing import parse_settings
from hilo_device.sim.driver import TableDriver
from hilo_device.table.commands import BUTTONS, OWNER
from hilo_device.table.ending import EndGame
from hilo_device.table.groups import NewGroup
from hilo_device.table.nights import QUARTER, Night, NightFault
from hilo_device.table.owner import Figures, NewNight, figures
from hilo_device.table.regulars import SeatRegulars, StrikeName
from hilo_device.table.views import Views
from hilo_device.web.owner.nights import nights_of
from tests.support import people as do

SETTINGS = '[dice]\nrounds = 1\n[reader]\nkind = "keyed"'
SPEAKER = PartStatus(Part.SPEAKER, Fault.NO_SOUND_CARD)


def a_game(*names):
    """Commands for a game that ranks these names in this order."""
    stakes = [SetStakes(name, {"hi": 9 - at}) for at, name in enumerate(names)]
    roll = KeyInRoll(Roll((1, 2), 6))
    return [SeatRegulars("dice", names), StartDice(), *stakes, Lock(), roll, EndGame()]


def send(table, *commands, actor=BUTTONS):
    for command in commands:
        do.post(table, Submission(actor, command))


def two_nights(table):
    send(table, *a_game("Ann", "Bo", "Cy"), *a_game("Ann", "Bo", "Cy"))
    send(table, NewNight(), actor=OWNER)
    send(table, NewGroup(), *a_game("Di", "Bo"), *a_game("Di", "Bo"))
    for event in (SPEAKER, PartStatus(Part.SPEAKER, None)) * 2:
        do.post(table, event)
    send(table, NewGroup(), *a_game("Ed", "Cy"))


@pytest.fixture
def table(tmp_path):
    with TableDriver(parse_settings(SETTINGS), tmp_path, no_clock=True) as table:
        two_nights(table)
        yield table


def boards(table, seconds, step=1):
    seen = {}
    for _ in range(0, seconds, step):
        table.wait(step)
        seen.setdefault(table.headline, table.board)
    return seen


def test_the_loop_shows_leaders_ladder_champion_records_a_game_and_how_to_start(table):
    table.wait(121)
    seen = boards(table, 70)
    assert list(seen)[:4] == ["Tonight", "Recent weeks", "Last champion", "House records"]
    assert seen["Tonight"].choices == (("1 Di", "2"), ("2 Ed", "1"))
    assert seen["Recent weeks"].choices[0] == ("1 Ann", "4")
    assert any(board.demo and board.game for board in seen.values())
    assert "Press any button" in seen


def test_switched_on_with_no_clock_the_loop_does_not_call_yesterday_tonight(table):
    table.off(20)
    table.wait(121)
    seen = boards(table, 18)
    assert list(seen)[:3] == ["Last night", "Recent weeks", "Last champion"]
    assert seen["Last champion"].champions == (("Di",), "2 points")


def test_no_pixel_of_the_oled_is_lit_for_most_of_the_loop(table):
    table.wait(121)
    lit = Counter()
    for _ in range(60):
        table.wait(2)
        lit.update(at for at, on in enumerate(table.picture().convert("L").tobytes()) if on)
    assert 0 < max(lit.values()) <= 45


def test_the_tv_goes_on_after_the_oled_and_rests_when_the_bar_must_have_shut(table):
    table.wait(601)
    assert {"Tonight", "Recent weeks", "House records"} < boards(table, 120, 20).keys()
    assert do.screen(table).body.faint
    table.wait(BOARDS_LAST)
    assert table.board.asleep


def test_the_owner_turns_the_loop_off_for_good(table):
    table.off(0)
    do.menu(table, "Owner", "Demo when idle")
    table.off(0)
    table.wait(121)
    assert not any(board.attract for board in boards(table, 60, 5).values())
    table.wait(600)
    assert table.board.asleep


def test_with_no_clock_the_figures_open_on_the_night_before_the_power_went(table):
    table.off(12)
    do.post(table, PartStatus(Part.TV, Fault.FROZEN))  # this morning's, so not last night's
    do.menu(table, "Owner", "Statistics")
    assert (table.headline, table.board.detail) == ("Last night ⚠", "Champion: Di")
    assert do.rows(table) == {"Games": "3", "Groups": "2", "Players": "4", "Returning": "2"}
    table.press("lower", "lower")
    assert do.screen(table).body.text == "Speaker: no sound card"
    table.press("lower")
    assert (table.headline, table.board.detail) == ("Night 1", "Champion: Ann")

    for place in (0, 1):  # it reads the same once the night is closed
        page = nights_of(figures(do.state(table)), None)
        assert (page["opensOn"], page["lastNight"], page["beside"]) == (place, place, [place + 1])
        night = page["nights"][place]
        assert (night["champions"], night["faults"]) == (("Di",), ["Speaker: no sound card"])
        send(table, NewNight(), actor=OWNER)


def test_last_night_is_set_beside_the_same_day_of_earlier_weeks():
    def night(day):
        quarter = (day * 24 + 21) * 3600 // QUARTER
        return Night(day, {"cards": 1}, 3, {quarter: 1}, faults=(NightFault("GONE", "TOO"),))

    nights = Night(), *map(night, (21_000, 20_999, 20_993, 20_990, 20_979))
    page = nights_of(Figures(nights, {}, {}, None), "UTC")
    assert (page["beside"], page["besideWeeks"]) == ([3, 5], True)
    assert [page["nights"][1][key] for key in ("groups", "cameBack", "faults")] == [None, None, []]


def test_mqtt_has_tonights_standings_less_the_names_that_any_table_strikes(table):
    def message():
        return messages_of(TableReport(Views(do.state(table)), {}, None), "Window")["standings"]

    di, ed = {"place": 1, "name": "Di", "points": 2}, {"place": 2, "name": "Ed", "points": 1}
    assert message() == {"table": "Window", "standings": [di, ed]}
    board, struck = Leaderboard("a"), f'{{"table":"B","struck":["{mark_of(name_key("ED"))}"]}}'
    board.put(ListTopic("b", "records"), struck.encode(), 0, None)
    assert board.without_struck("standings", message())["standings"] == [di]
    send(table, StrikeName("di"), actor=OWNER)
    assert message()["standings"] == [ed | {"place": 1}]
