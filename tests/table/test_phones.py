"""Which phone holds which seat."""

import pytest

from hilo_device.games.cards.commands import Answer, Guess, StartCards
from hilo_device.games.cards.fair_seats import MOST_TIES, SeatReason
from hilo_device.games.dice.commands import (
    BeginThrow,
    Ready,
    RollDice,
    SetStakes,
    StartDice,
)
from hilo_device.games.dice.table import DiceReason
from hilo_device.table.commands import BUTTONS, OWNER, Actor, Reason, Role
from hilo_device.table.ending import EndGame, Rematch, Undo
from hilo_device.table.groups import NewGroup, SameGroup
from hilo_device.table.owner import ForgetEveryone
from hilo_device.table.phones import (
    AddSeat,
    AnswerRequest,
    Arrive,
    FreeSeat,
    NewCode,
    Sit,
    StartGame,
)
from hilo_device.table.seating import Join, Leave, OpenLobby
from tests.support.core import Core

ON = "[phones]\nenabled = true"


def guest(phone):
    return Actor(Role.GUEST, phone=phone)


def notes(core):
    return core.table.state.notes


def sit(core, phone, name=None, **options):
    """If it asks for a seat in play, the table says yes."""
    core.do(guest(phone), Sit(notes(core).phone_code, name, **options))
    if phone not in notes(core).phones:
        core.do(BUTTONS, AnswerRequest(phone, True))
    return Actor(Role.SEAT, notes(core).phones[phone], phone)


def why_not(core, phone, name=None, **options):
    return core.refusal(guest(phone), Sit(notes(core).phone_code, name, **options))


def names(core):
    return [seat.name for seat in core.view.gathered]


@pytest.mark.parametrize("settings", ["", ON])
@pytest.mark.parametrize("code", ["", "AAAAA"])
def test_nobody_sits_without_the_code(settings, code):
    assert Core(settings).refusal(guest("p"), Sit(code, "Zed")) is Reason.WRONG_CODE


def test_a_seed_does_not_give_the_code_away_or_change_the_deal():
    first, second, without = (Core(each).start_cards() for each in (ON, ON, ""))
    assert notes(first).phone_code != notes(second).phone_code
    assert first.card == without.card


def test_seats_and_the_code_outlast_a_power_cut_even_the_day_after_the_last_game():
    core = Core(ON).start_dice()
    core.do(BUTTONS, EndGame())
    core.clock.time += 24 * 3600
    core.table.note_activity()
    sit(core, "p", "Zed")
    before = notes(core).phones, notes(core).phone_code
    core.restart()
    assert ((notes(core).phones, notes(core).phone_code), names(core)[-1]) == (before, "Zed")


def test_the_buttons_start_a_game_with_those_who_sat():
    core = Core(ON)
    zed, _ = sit(core, "p", "Zed"), sit(core, "q")
    core.do(BUTTONS, OpenLobby("cards", 3), StartCards("Fish"))
    assert (names(core), core.view.on_phones) == (["Zed", "Fish", "Ann"], {"Zed", "Fish"})
    assert core.refusal(zed, Guess(7)) is Reason.NOT_YOUR_SEAT


def test_a_seat_is_taken_over_by_its_name_or_by_choice_but_never_from_a_phone():
    core = Core(ON).start_cards()
    core.do(BUTTONS, Join())
    core.do("Bo", Guess(7))
    assert sit(core, "p", " bo ").seat == "Bo"
    sit(core, "q", "Zed", seat="Crown")
    assert names(core) == ["Ann", "Bo", "Cy", "Zed"]
    assert why_not(core, "r", "BO") is Reason.NAME_TAKEN
    assert why_not(core, "r", seat="Bo") is Reason.NOT_YOUR_SEAT
    assert why_not(core, "p", seat="Ann") is Reason.NOT_ALLOWED


def test_a_freed_phone_cannot_play_its_old_seat():
    core = Core(ON).start_cards()
    bo, cy = sit(core, "p", "Bo"), sit(core, "q", "Cy")
    assert core.refusal(cy, FreeSeat("Bo")) is Reason.NOT_YOUR_SEAT
    core.do(BUTTONS, FreeSeat("Bo"))
    assert core.refusal(bo, Guess(7)) is Reason.NO_SUCH_SEAT


def test_a_seat_that_left_comes_back_with_no_phone():
    core = Core(ON).start_cards()
    sit(core, "p", "Cy")
    core.do(BUTTONS, Leave("Cy"), Join("Cy"))
    assert core.view.on_phones == set()


@pytest.mark.parametrize(
    ("pause", "actor", "command"),
    [(600, BUTTONS, NewGroup()), (0, OWNER, ForgetEveryone()), (7 * 3600, BUTTONS, EndGame())],
    ids=["new group", "wipe", "next night"],
)
def test_every_seat_is_freed_and_the_code_changes(pause, actor, command):
    core = Core(ON).start_cards()
    sit(core, "p", "Bo")
    old = notes(core).phone_code
    core.clock.time += pause
    core.do(actor, command)
    assert (notes(core).phones, core.refusal(guest("p"), Sit(old))) == ({}, Reason.WRONG_CODE)
    sit(core, "p", "Zed")


def test_a_new_code_keeps_seats_and_forgets_boards():
    core = Core(ON)
    sit(core, "p", "Zed")
    old = notes(core).phone_code
    for board in "abcde":
        core.do(guest(board), Arrive(old, as_board=True))
    assert notes(core).boards == tuple("bcde")
    core.do(BUTTONS, NewCode())
    assert (notes(core).phones, notes(core).boards) == ({"p": "Zed"}, ())
    assert notes(core).phone_code not in ("", old)


def test_unnamed_seats_from_before_a_pause_are_dropped():
    core = Core(ON)
    core.do(sit(core, "p"), AddSeat(), FreeSeat("Heart"))
    core.clock.time += 600
    sit(core, "q", "Zed")
    assert names(core) == ["Zed"]


def test_someone_alone_gets_bots_for_cards_and_a_ninth_seat_is_refused():
    core = Core(ON)
    zed = sit(core, "p", "Zed")
    assert core.refusal(zed, StartGame("dice", StartDice(), bots=8)) is Reason.TABLE_FULL
    core.do(zed, StartGame("cards", StartCards()))
    assert len(core.view.bots) == 2
    assert core.refusal(zed, StartGame("dice", StartDice())) is Reason.NOT_NOW


def test_the_last_to_be_ready_locks_the_bets_and_cannot_roll_over_thrown_dice():
    core = Core(ON).start_dice(2)
    ann, bo = sit(core, "p", "Ann"), sit(core, "q", "Bo")
    core.do(bo, Ready("Bo"))
    core.do(ann, Ready("Ann"))
    assert not core.game.locked  # nobody has bet
    core.do(ann, SetStakes("Ann", {"hi": 3}), Ready("Ann"))
    assert core.game.locked
    core.do(BUTTONS, BeginThrow())
    assert core.refusal(ann, RollDice()) is DiceReason.THROWN_ALREADY


def test_no_game_starts_with_nobody():
    assert Core(ON).refusal(BUTTONS, StartGame("cards", StartCards())) is Reason.TOO_FEW_SEATS


def seated_before_the_deal(*people):
    """Ann deals, and Bo guesses. Each of `people` has a phone that bears their name."""
    core = Core(ON)
    core.do(BUTTONS, SameGroup(), OpenLobby("cards", 4))
    for name in people:
        sit(core, name, name)
    core.do(BUTTONS, StartCards("Ann"))
    return core


@pytest.mark.parametrize(("own", "other"), [("Bo", "Ann"), ("Ann", "Bo"), ("Ann", "Cy")])
def test_a_phone_keeps_to_its_seat_for_the_game_and_the_card_stays(own, other):
    core = seated_before_the_deal(own)
    for _ in range(3):
        card = core.card
        core.do(BUTTONS, FreeSeat(own))
        core.restart()
        assert why_not(core, own, seat=other) is SeatReason.HAD_ANOTHER_SEAT
        assert why_not(core, own, other) is SeatReason.HAD_ANOTHER_SEAT
        assert why_not(core, own, "Zed") is SeatReason.HAD_ANOTHER_SEAT
        assert (sit(core, own, own).seat, core.card) == (own, card)
        core.hit()
    core.do(BUTTONS, EndGame(), Rematch(), FreeSeat(own))
    assert {tie.seat for tie in notes(core).ties} == {own}
    core.do(BUTTONS, EndGame(), Rematch())
    assert sit(core, own, other).seat == other


def test_a_wrong_tap_is_put_right_at_once_or_when_the_card_that_it_showed_is_played():
    core = seated_before_the_deal()
    core.do(sit(core, "p", "Cy"), FreeSeat("Cy"))
    core.do(sit(core, "p", "Ann"), FreeSeat("Ann"))
    core.do("Bo", Guess(1 if core.card > 1 else 2))
    core.do("Ann", Answer(None))
    assert why_not(core, "p", "Bo") is SeatReason.HAD_ANOTHER_SEAT
    core.do("Bo", Guess(core.card))
    assert sit(core, "p", "Bo").seat == "Bo"


def test_a_dealer_who_left_may_sit_elsewhere_until_undo_brings_their_card_back():
    core = seated_before_the_deal("Ann")
    card = core.card
    core.do(BUTTONS, Leave("Ann"))
    sit(core, "Ann", "Cy")
    core.do(BUTTONS, Undo())
    assert (core.card, notes(core).phones) == (card, {})


def test_with_real_cards_a_phone_may_change_seats():
    core = Core(ON)
    core.do(BUTTONS, SameGroup(), OpenLobby("cards", 3))
    bo = sit(core, "p", "Bo")
    core.do(BUTTONS, StartCards("Ann", deck="real"))
    core.do(bo, FreeSeat("Bo"))
    assert sit(core, "p", "Ann").seat == "Ann"


def test_ever_new_phones_cannot_make_the_notes_grow():
    core = seated_before_the_deal("Bo")
    for number in range(MOST_TIES - 1):
        core.do(sit(core, f"p{number}", "Ann"), FreeSeat("Ann"))
        core.do(BUTTONS, NewCode())  # which lifts the limit on sitting
    core.do(BUTTONS, FreeSeat("Bo"))
    assert why_not(core, "one more", "Ann") is Reason.TABLE_FULL
    assert sit(core, "Bo", "Bo").seat == "Bo"
