"""Eight seats send legal, late, repeated and out-of-turn commands, in any order.

Two tables get the same commands. They differ only in the hidden card, so everything that they tell
anyone but the dealer must be the same.
"""

from unittest.mock import patch

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from hilo_device.engine.play import replay_moves
from hilo_device.games import DiceGame
from hilo_device.games.cards.commands import Answer, ChooseUnit, Guess, ShowCard
from hilo_device.games.dice.commands import (
    Lock,
    RepeatRound,
    RollDice,
    SetDone,
    SetStakes,
    TakeRefill,
)
from hilo_device.table.commands import BUTTONS, Reason, Refused, at_seat
from hilo_device.table.ending import Undo
from hilo_device.table.seating import Join, Leave
from tests.support.core import NAMES, Core

SETTINGS = '[dice]\nform = "casino"\nties = "ride"\nstarting_chips = 9'

seats = st.sampled_from(NAMES)
ranks = st.integers(0, 14)
stakes = st.dictionaries(st.sampled_from(("hi", "lo", "in", "odd")), st.integers(-1, 9), max_size=2)
commands = st.one_of(
    st.builds(Guess, ranks),
    st.builds(ShowCard, ranks),
    st.builds(Answer, st.sampled_from(("higher", "lower", "right"))),
    st.builds(ChooseUnit, seats, st.sampled_from(("sips", "points"))),
    st.builds(SetStakes, seats, stakes),
    st.builds(SetDone, seats, st.booleans()),
    st.builds(TakeRefill, seats),
    st.builds(Leave, seats),
    st.builds(Join, seats),
    st.sampled_from((Undo(), Lock(), RollDice(), RepeatRound())),
)


class EightSeats(RuleBasedStateMachine):
    """The twins are dealt neighbouring ranks, and a move that tells them apart ends the run."""

    @initialize(cards=st.booleans(), ranks=st.sampled_from(((2, 3), (8, 9), (12, 11))))
    def sit_down(self, cards, ranks):
        if not cards:  # the same chance throws the table's dice, which are no secret
            ranks = ranks[0], ranks[0]
        self.ranks, self.twins, self.sent, self.told_apart = ranks, [], [], False
        for rank in ranks:
            with dealing(rank):
                core = Core(SETTINGS)
                self.twins.append(core.start_cards(8) if cards else core.start_dice(8))
        self.core = self.twins[0]

    def send(self, actor, command, step):
        self.sent.append((actor, command, step))
        before, results = self.core.table.state, []
        for core, rank in zip(self.twins, self.ranks, strict=True):
            with dealing(rank):
                results.append(core.table.submit(actor, command, step))
        if isinstance(results[0], Refused):
            assert self.core.table.state is before
        elif (
            isinstance(self.core.game, DiceGame)
            and actor.seat
            and not self.core.play.showing_result
        ):
            others = {p: bets for p, bets in before.play.game.bets.items() if p != actor.seat}
            assert others.items() <= self.core.game.bets.items()
        if step != before.step:
            assert isinstance(results[0], Refused)
        if results[0] != results[1]:
            # Only the dealer's true answer, or the reveal, may depend on the card.
            assert self.told_apart or (all(results) and isinstance(command, Answer | Guess))
            self.told_apart = True

    @rule(seat=st.none() | seats, command=commands)
    def anything(self, seat, command):
        self.send(at_seat(seat) if seat else BUTTONS, command, self.core.view.step)

    @precondition(lambda self: self.sent)
    @rule(back=st.integers(1, 5))
    def again(self, back):
        self.send(*self.sent[-min(back, len(self.sent))])

    @rule(seat=seats, rank=st.integers(1, 13), stakes=stakes)
    def the_next_move(self, seat, rank, stakes):
        game, step = self.core.game, self.core.view.step
        if isinstance(game, DiceGame):
            self.send(at_seat(seat), RollDice() if game.locked else SetStakes(seat, stakes), step)
        elif game.awaits_guess:
            self.send(at_seat(game.guesser), Guess(rank), step)
        else:
            self.send(at_seat(game.dealer), Answer("higher"), step)

    @precondition(lambda self: isinstance(self.core.game, DiceGame))
    @rule()
    def lock(self):
        self.send(BUTTONS, Lock(), self.core.view.step)

    @invariant()
    def chips_are_conserved(self):
        if isinstance(game := self.core.game, DiceGame):
            held = sum(game.chips.values()) + sum(map(game.staked, game.players))
            assert held + game.bank == sum(game.given.values())
            assert min(game.chips.values()) >= 0

    @invariant()
    def the_log_replays_to_the_game(self):
        assert replay_moves(self.core.store.games[-1]).game == self.core.game

    @invariant()
    def no_view_but_the_dealers_depends_on_the_card(self):
        first, second = (core.table for core in self.twins)
        if not self.told_apart:
            assert first.view == second.view
            for seat in set(NAMES) - {getattr(self.core.game, "dealer", None)}:
                assert first.view_of(seat) == second.view_of(seat)


def dealing(rank):
    return patch("hilo_device.table.change.pick", lambda deck, _: rank if rank in deck else deck[0])


TestEightSeats = pytest.mark.soak(EightSeats.TestCase)


def test_control_the_dealers_views_do_differ():
    views = []
    for rank in (2, 3):
        with dealing(rank):
            views.append(Core().start_cards().table.view_of("Ann"))
    assert views[0] != views[1]
    assert Core().start_cards().refusal("Bo", Guess(7), step=-1) is Reason.TOO_LATE
