"""Commands in, views out: refusals and transactions."""

import pytest

from hilo_device.games.cards.commands import Answer, ChooseUnit, Guess, PlayBot
from hilo_device.games.cards.moves import Dealt, Guessed
from hilo_device.games.cards.table import secrets_of
from hilo_device.games.dice.commands import Lock
from hilo_device.games.dice.table import DiceReason
from hilo_device.table.commands import BOT, BUTTONS, OWNER, READER, Reason
from hilo_device.table.ending import EndGame
from hilo_device.table.owner import ChangeSetting, ForgetEveryone, NewNight
from hilo_device.table.pin import SetPin, TryPin
from hilo_device.table.seating import Join, Leave
from tests.support.core import Core


@pytest.mark.parametrize(
    ("actor", "command", "reason"),
    [
        ("Cy", Guess(7), Reason.NOT_YOUR_SEAT),
        ("Zed", Guess(7), Reason.NO_SUCH_SEAT),
        ("Bo", Guess(14), Reason.AGAINST_THE_RULES),
        ("Ann", Answer("higher"), Reason.NOT_NOW),
        ("Bo", Lock(), Reason.NOT_NOW),
        ("Bo", Leave("Cy"), Reason.NOT_YOUR_SEAT),
        ("Bo", ChooseUnit("Cy", "points"), Reason.NOT_YOUR_SEAT),
        ("Bo", EndGame(), Reason.NOT_HOST),
        (READER, Guess(7), Reason.NOT_ALLOWED),
        (BOT, PlayBot(), Reason.NOT_NOW),
        (BUTTONS, Join("Bo"), Reason.NAME_TAKEN),
        (BUTTONS, Join("\n"), Reason.BAD_NAME),
        (BUTTONS, NewNight(), Reason.NOT_ALLOWED),
        (BUTTONS, ForgetEveryone(), Reason.NOT_ALLOWED),
        (BUTTONS, ChangeSetting("cards.nightly_cap", 0), Reason.NOT_ALLOWED),
        (OWNER, ChangeSetting("dice.min_stake", 99), DiceReason.STAKES_CROSSED),
        (OWNER, ChangeSetting("dice.min_stake", -1), Reason.BAD_SETTING),
    ],
)
def test_a_refusal_has_a_reason_and_changes_nothing(actor, command, reason):
    assert Core().start_cards().refusal(actor, command) is reason


def test_a_stake_above_the_starting_chips_is_refused_as_that():
    core = Core()
    assert core.table.submit(OWNER, ChangeSetting("dice.starting_chips", 7))
    assert core.refusal(OWNER, ChangeSetting("dice.min_stake", 10)) is DiceReason.STAKE_ABOVE_CHIPS


def test_a_command_chosen_from_an_older_view_is_late():
    core = Core().start_cards(2)
    step = core.view.step
    core.hit()
    assert core.game.guesser == "Bo"
    assert core.refusal("Bo", Guess(7), step) is Reason.TOO_LATE


def test_only_the_dealers_view_has_the_card():
    core = Core().start_cards()
    cards = {seat: secrets_of(core.table.view_of(seat)).card for seat in core.game.players}
    assert cards == {"Ann": core.card, "Bo": None, "Cy": None}


def test_a_transaction_rolls_back_whole():
    core = Core().start_cards()
    before, batches = core.table.state, core.store.batches

    def fail_half_way():
        with core.table.transaction():
            core.hit()
            core.do("Cy", ChooseUnit("Cy", "points"))
            core.do(OWNER, ChangeSetting("cards.nightly_cap", 12), NewNight())
            raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        fail_half_way()
    assert (core.table.state, core.store.batches) == (before, batches)


def test_a_transaction_yields_what_it_did_but_never_the_deal():
    core = Core().start_cards()
    card, batches = core.card, core.store.batches
    with core.table.transaction() as update:
        core.hit()
    assert core.store.batches == batches + 1
    assert update.views.public == core.view
    assert update.events[0] == Guessed(card)
    assert not any(isinstance(event, Dealt) for event in update.events)


def test_only_the_owner_replaces_a_pin_and_wrong_tries_wait_through_a_restart():
    core = Core()
    core.do(BUTTONS, SetPin("1234"), *[TryPin("0000")] * 3)
    assert core.refusal(BUTTONS, SetPin("0000")) is Reason.NOT_ALLOWED
    core.clock.time += 14
    core.restart()
    core.clock.time += 14
    assert core.refusal(BUTTONS, TryPin("1234")) is Reason.PIN_WAIT
    core.clock.time += 1
    assert core.do(BUTTONS, TryPin("1234")).events[0].right
