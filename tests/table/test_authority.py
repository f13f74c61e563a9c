"""Who may do what, and how often."""

import pytest

from hilo_device.games import Roll
from hilo_device.games.cards.commands import Answer, Guess, StartCards
from hilo_device.games.dice.commands import (
    MOST_CHANGES,
    BeginThrow,
    CorrectRoll,
    KeyInRoll,
    RollDice,
    SetStakes,
    StartDice,
)
from hilo_device.games.dice.table import DiceReason
from hilo_device.table import limits
from hilo_device.table.commands import BOT, BUTTONS, Actor, Reason, Role
from hilo_device.table.ending import EndGame, Undo
from hilo_device.table.groups import NewGroup, SameGroup
from hilo_device.table.limits import Limit
from hilo_device.table.notices import Happening
from hilo_device.table.phones import (
    AnswerRequest,
    Arrive,
    NewCode,
    RemoveSeat,
    ShutOut,
    Sit,
    StartNewGroup,
    Withdraw,
)
from hilo_device.table.presence import Connected, Quit
from hilo_device.table.seating import Leave, OpenLobby, Rename
from tests.support.core import Core

GAMES = pytest.mark.parametrize("kind", ["cards", "dice"])


class Bar(Core):
    """Ann, Bo and Cy play, and Ann deals. Those named have phones, which bear their names."""

    def __init__(self, kind="cards", on_phones=(), settings="", people=3):
        super().__init__(f"{settings}\n[phones]\nenabled = true")
        self.do(BUTTONS, SameGroup(), OpenLobby(kind, people))
        for name in on_phones:
            self.sit(name, name)
        self.do(BUTTONS, StartCards("Ann") if kind == "cards" else StartDice())

    @property
    def notes(self):
        return self.table.state.notes

    @property
    def names(self):
        return [seat.name for seat in self.view.gathered]

    @property
    def told(self):
        notice = self.view.notices[-1]
        return notice.what, notice.by and notice.by.name, notice.about and notice.about.name

    def phone(self, phone):
        seat = self.notes.phones.get(phone)
        return Actor(Role.SEAT if seat else Role.GUEST, seat, phone)

    def sit(self, phone, name=None, **options):
        self.do(self.phone(phone), Sit(self.notes.phone_code, name, **options))
        return self.phone(phone)

    def cannot_sit(self, phone, name=None, **options):
        sit = Sit(self.notes.phone_code, name, **options)
        return self.table.submit(self.phone(phone), sit).reason

    def connect(self, *phones):
        self.do(BOT, Connected(frozenset(phones)))


# The host


@GAMES
def test_a_stranger_is_not_host_of_a_game_at_the_buttons(kind):
    bar = Bar(kind)
    zed = bar.sit("z", "Zed")
    for _ in range(2):
        assert bar.view.host is None
        assert bar.refusal(zed, EndGame()) is Reason.NOT_HOST
        assert bar.refusal(zed, StartNewGroup()) is Reason.NOT_HOST
        assert bar.refusal(zed, Quit("Bo")) is Reason.NOT_YOUR_SEAT
        assert bar.refusal(zed, RemoveSeat("Bo")) is Reason.NOT_NOW
        bar.restart()


@GAMES
def test_the_host_ends_a_game_after_a_power_cut_and_everyone_is_told(kind):
    bar = Bar(kind, ["Bo", "Cy"])
    bar.restart()
    assert bar.refusal(bar.phone("Cy"), EndGame()) is Reason.NOT_HOST
    bar.do(bar.phone("Bo"), EndGame())
    assert (bar.play, bar.told) == (None, (Happening.GAME_ENDED, "Bo", None))


def test_a_host_who_is_gone_is_followed_by_a_starter_and_only_then_by_the_earliest_newcomer():
    bar = Bar("dice", ["Ann", "Bo"], people=2)
    bar.sit("y", "Yan"), bar.sit("z", "Zed")
    bar.connect("z", "y", "Bo")
    assert bar.view.host == "Bo"
    bar.connect("z", "y")
    assert bar.view.host == "Ann"
    bar.do(BUTTONS, Leave("Ann"), Leave("Bo"))
    assert bar.view.host == "Yan"


def test_sitting_under_the_name_of_a_starter_who_left_makes_no_host():
    bar = Bar("dice")
    bar.do(BUTTONS, Leave("Ann"))
    assert bar.refusal(bar.sit("z", "Ann"), EndGame()) is Reason.NOT_HOST


# Taking over a seat


@GAMES
@pytest.mark.parametrize("how", [{"name": "bo"}, {"name": "Zed", "seat": "Bo"}])
def test_a_seat_in_play_is_not_taken_without_a_yes(kind, how):
    bar = Bar(kind)
    assert bar.sit("z", **how).role is Role.GUEST
    bar.restart()
    assert (bar.names, [each.seat for each in bar.view.asking]) == (["Ann", "Bo", "Cy"], ["Bo"])
    for command in (Rename("Bo", "Zed"), Quit("Bo"), AnswerRequest("z", True)):
        assert bar.refusal(bar.phone("z"), command) is Reason.NOT_ALLOWED
    assert bar.cannot_sit("other", seat="Bo") is Reason.ASKED_ALREADY
    bar.do(BUTTONS, AnswerRequest("z", False))
    assert (bar.notes.phones, bar.view.asking) == ({}, ())
    assert bar.told == (Happening.SEAT_REFUSED, None, "Bo")


def test_the_host_gives_a_seat_and_no_other_player_can():
    bar = Bar("cards", ["Ann", "Cy"])
    bar.sit("z", "Bo")
    assert bar.refusal(bar.phone("Cy"), AnswerRequest("z", True)) is Reason.NOT_HOST
    bar.do(bar.phone("Ann"), AnswerRequest("z", True))
    assert (bar.phone("z").seat, bar.told) == ("Bo", (Happening.SEAT_TAKEN, "Ann", "Bo"))


def test_a_host_cannot_let_their_second_browser_see_the_dealers_card():
    bar = Bar("cards", ["Bo"])
    bar.sit("second", seat="Ann")
    assert bar.refusal(bar.phone("Bo"), AnswerRequest("second", True)) is Reason.NOT_ALLOWED
    bar.do(BUTTONS, AnswerRequest("second", True))
    assert bar.phone("second").seat == "Ann"


def test_a_phone_that_has_died_is_replaced_with_a_yes_unless_it_wakes_first():
    bar = Bar("dice", ["Ann", "Bo"])
    bar.connect("Ann")
    bar.sit("new", "Bo")
    bar.connect("Ann", "Bo")
    assert bar.refusal(BUTTONS, AnswerRequest("new", True)) is Reason.TOO_LATE
    bar.connect("Ann")
    bar.sit("new", "Bo")
    bar.do(bar.phone("Ann"), AnswerRequest("new", True))
    assert bar.notes.phones == {"Ann": "Ann", "new": "Bo"}


# Waiting to sit


def test_a_guest_waits_through_a_power_cut_and_sits_without_hiding_the_result():
    bar = Bar()
    bar.do("Bo", Guess(bar.card))
    bar.sit("z", "Zed"), bar.sit("y", "Yan")
    bar.do(bar.phone("y"), Withdraw())
    bar.restart()
    assert bar.names == ["Ann", "Bo", "Cy"]
    bar.do("Ann", Answer("right"))
    assert (bar.names[3:], bar.notes.phones, bar.play.showing_result) == (
        ["Zed"],
        {"z": "Zed"},
        True,
    )


def test_a_ninth_guest_is_told_at_once_that_the_table_is_full():
    bar = Bar(people=7)
    bar.do("Bo", Guess(7))
    bar.sit("y", "Yan")
    assert bar.cannot_sit("z", "Zed") is Reason.TABLE_FULL


def test_a_name_that_would_be_refused_is_refused_before_the_wait():
    bar = Bar()
    bar.do("Bo", Guess(7))
    bar.sit("y", "Yan")
    assert bar.cannot_sit("z", "YAN") is Reason.NAME_TAKEN
    assert bar.cannot_sit("z", "x" * 100) is Reason.BAD_NAME


# A new group


@pytest.mark.parametrize("restart", [False, True])
def test_a_stranger_starts_no_new_group_while_the_last_is_there(restart):
    bar = Bar("cards", ["Bo"])
    if restart:
        bar.restart()
    bar.connect()
    bar.clock.time += 290
    assert bar.cannot_sit("z", "Zed", new_group=True) is Reason.GROUP_IS_HERE
    bar.connect("Bo")
    bar.clock.time += 20
    assert bar.cannot_sit("z", "Zed", new_group=True) is Reason.GROUP_IS_HERE
    bar.connect()
    bar.sit("z", "Zed", new_group=True)
    assert (bar.names, bar.play) == (["Zed"], None)


@pytest.mark.parametrize("restart", [False, True])
def test_a_stranger_who_sits_while_the_group_sleeps_waits_five_minutes_for_a_new_group(restart):
    bar = Bar("cards", ["Bo", "Cy"])
    bar.miss()
    bar.do(BUTTONS, EndGame())
    if restart:
        bar.restart()
    bar.connect("z")
    bar.clock.time += 290
    zed = bar.sit("z", "Zed")
    assert bar.view.host == "Zed"
    assert bar.refusal(zed, StartNewGroup()) is Reason.GROUP_IS_HERE
    bar.clock.time += 20  # his own sitting down did not start the wait again
    bar.do(zed, StartNewGroup())
    assert bar.names == ["Zed"]


def test_between_games_one_of_the_group_starts_a_new_one_at_once():
    bar = Bar("cards", ["Bo", "Cy"])
    bar.miss()
    bar.do(BUTTONS, EndGame())
    bar.connect("Cy")
    bar.do(bar.phone("Cy"), StartNewGroup())
    assert bar.names == ["Cy"]


@pytest.mark.parametrize("by", ["buttons", "host", "stranger"])
def test_a_new_group_shuts_the_last_one_out(by):
    bar = Bar("cards", ["Bo", "Cy"])
    old = bar.notes.phone_code
    bar.do(Actor(Role.GUEST, phone="Cy"), Arrive(old, as_board=True))
    if by == "stranger":
        bar.connect()
        bar.clock.time += 300
        bar.sit("z", "Zed", new_group=True)
    else:
        bar.do(*((bar.phone("Bo"), StartNewGroup()) if by == "host" else (BUTTONS, NewGroup())))
    assert bar.names == {"buttons": [], "host": ["Bo"], "stranger": ["Zed"]}[by]
    assert list(bar.notes.phones.values()) == bar.names
    assert (bar.notes.shut_out["Cy"], bar.notes.boards) == ("last-group", ())
    assert bar.refusal(bar.phone("Cy"), Sit(old, "Cy")) is Reason.WRONG_CODE
    assert bar.sit("Cy", "Cy").seat  # with the new code, someone may stay on


def test_a_phone_that_is_shut_out_stays_out_even_with_the_new_code():
    bar = Bar("dice", ["Ann"])
    bar.sit("z", "Zed")
    offered = frozenset(bar.notes.phones)
    bar.sit("z's other browser", "Yan")
    bar.do(BUTTONS, ShutOut("z", offered))
    assert bar.told == (Happening.SEAT_SHUT_OUT, None, "Zed")
    bar.restart()
    assert (bar.names, bar.notes.phones) == (["Ann", "Bo", "Cy"], {"Ann": "Ann"})
    assert bar.cannot_sit("z", "Zed") is Reason.WRONG_CODE
    bar.do(BUTTONS, NewCode())
    assert bar.sit("z", "Zed").seat


# A thrown roll stands

KEYED = '[reader]\nkind = "keyed"'


@pytest.mark.parametrize("settings", [KEYED, ""])
def test_no_phone_escapes_a_throw_by_rolling_or_by_ending_the_game(settings):
    bar = Bar("dice", ["Ann"], settings).bet(Ann={"hi": 3}).lock()
    if settings != KEYED:
        bar.do(BUTTONS, BeginThrow())
    for command in (RollDice(), EndGame()):
        assert bar.refusal(bar.phone("Ann"), command) is DiceReason.THROWN_ALREADY


def test_fixing_the_last_roll_keeps_the_seats_and_tells_everyone():
    bar = Bar("dice", ["Ann"], KEYED).bet(Ann={"hi": 3}, Cy={"hi": 3}).lock()
    bar.do(BUTTONS, KeyInRoll(Roll((2, 3), 1)), Leave("Cy"))
    bar.do(bar.sit("z", "Zed"), SetStakes("Zed", {"lo": 5}))
    bar.do(BUTTONS, CorrectRoll(Roll((2, 3), 6)))
    assert bar.told == (Happening.ROLL_FIXED, None, None)
    bar.restart()
    assert (bar.names, bar.phone("z").seat) == (["Ann", "Bo", "Zed"], "Zed")
    assert bar.game.chips == {"Ann": 109, "Bo": 100, "Cy": 109, "Zed": 100}


# Limits


def come_and_go(bar, phones, names, pause):
    """Until it is refused. Returns how often it was not, and why it was."""
    for count in range(1000):
        phone = phones(count)
        result = bar.table.submit(bar.phone(phone), Sit(bar.notes.phone_code, names(count)))
        if not result:
            return count, result.reason
        bar.do(bar.phone(phone), Quit(bar.phone(phone).seat))
        bar.clock.time += pause
    raise AssertionError("there is no limit")


@pytest.mark.parametrize(
    ("phones", "names", "pause", "stopped"),
    [
        (lambda n: "z", lambda n: "Zed", 2, (6, Reason.TOO_OFTEN)),
        (lambda n: "z", lambda n: "Zed", 30, (25, Reason.TOO_OFTEN_THIS_GAME)),
        ("z{}".format, lambda n: "Zed", 0, (48, Reason.TOO_OFTEN)),
        ("z{}".format, lambda n: "Zed", 30, (200, Reason.TOO_OFTEN_THIS_GAME)),
        ("z{}".format, "Zed {}".format, 30, (limits.MOST_PEOPLE - 3, Reason.TOO_MANY_PEOPLE)),
    ],
)
def test_sitting_and_leaving_meet_a_stated_limit(phones, names, pause, stopped):
    assert come_and_go(Bar("dice"), phones, names, pause) == stopped


def test_a_limit_holds_for_one_phone_and_lifts_after_a_minute():
    bar = Bar("dice", ["Ann", "Bo"])
    for number in range(Limit.RENAME.a_minute):
        bar.do(bar.phone("Ann"), Rename("Ann", f"Ann {number}"))
    assert bar.refusal(bar.phone("Ann"), Rename("Ann", "Anne")) is Reason.TOO_OFTEN
    bar.do(bar.phone("Bo"), Rename("Bo", "Bob"))
    bar.do(BUTTONS, Rename("Ann", "Annie"))
    bar.clock.time += 60
    bar.do(bar.phone("Ann"), Rename("Ann", "Anne"))


def test_undo_wins_back_no_changes_of_bets_and_uses_up_nobody_elses():
    bar = Bar("dice", ["Ann", "Bo"])
    for number in range(MOST_CHANGES):
        bar.do(bar.phone("Ann"), SetStakes("Ann", {"hi": 3}))
        if number % 2:
            bar.do(bar.phone("Bo"), SetStakes("Bo", {"lo": 1 + number % 4}))
        bar.do(bar.phone("Ann"), Undo())
        bar.clock.time += 2
    assert bar.refusal(bar.phone("Ann"), SetStakes("Ann", {"hi": 3})) is DiceReason.TOO_MANY_CHANGES
    bar.do(bar.phone("Bo"), SetStakes("Bo", {"lo": 9}))
    bar.lock().throw(1, 2, 6)
    bar.do(bar.phone("Ann"), SetStakes("Ann", {"hi": 3}))


def test_guessing_and_undoing_meets_a_limit():
    bar = Bar("cards", ["Bo"])
    for _ in range(Limit.UNDO.a_minute):
        bar.do(bar.phone("Bo"), Guess(7), Undo())
    bar.do(bar.phone("Bo"), Guess(7))
    assert bar.refusal(bar.phone("Bo"), Undo()) is Reason.TOO_OFTEN
