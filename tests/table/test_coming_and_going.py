"""Eight seats, on phones and the buttons, sleep, leave and return at random, with power cuts."""

from random import Random

import pytest

from hilo_device.games.cards.commands import Answer, Guess, PlayOn, ShowCard
from hilo_device.games.dice.commands import Lock, Ready, RollDice, SetStakes
from hilo_device.table.commands import BUTTONS
from hilo_device.table.ending import Undo
from hilo_device.table.groups import SameGroup
from hilo_device.table.presence import (
    AWAY_AFTER,
    SLOW_AFTER,
    ComeBack,
    GoOnWithout,
    Quit,
    TakeBreak,
)
from hilo_device.table.seating import Join
from tests.support.core import NAMES
from tests.table.test_presence import RIDING, Bar, phone


class Evening(Bar):
    def __init__(self, seed, kind, **options):
        super().__init__(kind, 6, f"{RIDING}rounds = 30", **options)
        self.luck = Random(seed)
        self.do(BUTTONS, Join(NAMES[6]), Join(NAMES[7]))

    def step(self):
        name, submit = self.luck.choice(NAMES), self.table.submit
        own = phone(name) if name in self.view.on_phones else BUTTONS
        habits = [
            *[self.play_on] * 8,
            *[lambda: self.open_page(name), lambda: submit(own, ComeBack(name))] * 2,
            lambda: self.close_page(name),
            lambda: submit(own, TakeBreak(name)),
            lambda: self.luck.random() < 0.3 and submit(own, Quit(name)),
            lambda: submit(BUTTONS, Join(name)),
            lambda: submit(own, Undo()),
            lambda: [submit(own, GoOnWithout(seat)) for seat in self.presence.slow],
            lambda: self.wait(self.luck.choice([1, 19, 31])),
            self.sit_out_the_waits,
            lambda: self.luck.random() < 0.3 and self.power_cut(),
        ]
        self.luck.choice(habits)()

    def play_on(self):
        game, submit, there = self.game, self.table.submit, self.table.state.is_there
        if self.play.kind == "dice":
            for seat in filter(there, self.play.waiting_for[:3]):
                submit(BUTTONS, SetStakes(seat, {"hi": game.stake(seat, "hi") + 3}))
                submit(BUTTONS, Ready(seat))
            submit(BUTTONS, RollDice() if self.play.waiting_for or self.game.locked else Lock())
        elif self.play.offering_to_stop:
            submit(BUTTONS, PlayOn())
        elif game.awaits_guess:
            assert game.guesses or self.play.real_deck or self.table.state.play.card_is_secret
            submit(BUTTONS, Guess(self.luck.choice(game.possible)))
        elif len(game.guesses) == 2:
            submit(BUTTONS, ShowCard(self.luck.choice(game.possible)))
        else:
            submit(BUTTONS, Answer(self.luck.choice(["higher", "lower", "right"])))

    def power_cut(self):
        before = self.game, self.presence.away
        self.restart()
        assert (self.game, self.presence.away) == before
        self.do(BUTTONS, SameGroup())
        self.open_page(*self.luck.sample(NAMES, 6))

    def sit_out_the_waits(self):
        """Afterwards, play waits for no phone that is gone, unless nobody at all is there."""
        self.wait(max(SLOW_AFTER, AWAY_AFTER * len(NAMES)))
        state = self.table.state
        if (
            self.game.over
            or self.presence.needed
            or not any(map(state.is_there, self.game.players))
        ):
            return
        if self.play.kind == "dice":
            assert self.game.locked or all(map(state.is_there, self.play.waiting_for))
        else:
            asked = self.play.offering_to_stop or not self.game.awaits_guess
            assert state.is_there(self.game.dealer if asked else self.game.guesser)

    def check(self):
        game, presence = self.game, self.presence
        assert set(presence.away) <= set(game.players)
        if self.play.kind == "dice":
            assert sum(map(game.standing, game.chips)) == -game.bank
            assert not (presence.needed and set(game.players) - set(presence.away))
        else:
            assert {p: sum(count) for p, count in self.play.counts.items()} == game.drinks
            assert not (presence.needed and len(set(game.players) - set(presence.away)) > 1)


@pytest.mark.parametrize(
    ("kind", "options"), [("cards", {}), ("cards", {"deck": "real"}), ("dice", {})]
)
def test_play_goes_on_and_the_record_replays(kind, options, count):
    played = 0
    for seed in range(count(3, 60)):
        evening = Evening(seed, kind, **options)
        for _ in range(300):
            evening.step()
            if not evening.play or evening.game.over:
                break
            evening.check()
        if evening.play:
            evening.assert_replays()
        played += len(evening.record()["rounds" if kind == "dice" else "turns"])
    assert played > 20
