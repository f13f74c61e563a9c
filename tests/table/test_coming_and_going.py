"""Eight seats, on phones and the buttons, sleep, leave, return and meddle, with power cuts.

After every step, a referee checks the four things that must always hold.
"""

from collections import Counter, defaultdict
from copy import copy
from random import Random

import pytest

from hilo_device.engine.rules import changed
from hilo_device.games import DiceGame
from hilo_device.games.cards import fair_seats
from hilo_device.games.cards.commands import (
    Answer,
    CallCard,
    ChooseUnit,
    Guess,
    PlayBot,
    PlayOn,
    ShowCard,
    StartCards,
)
from hilo_device.games.cards.moves import Dealt, Revealed
from hilo_device.games.dice.commands import Lock, Ready, RollDice, SetStakes, StartDice, TakeRefill
from hilo_device.records.replay import replay
from hilo_device.table import authority, phones, presence
from hilo_device.table.commands import BOT, BUTTONS, Actor, Role
from hilo_device.table.ending import EndGame, Rematch, Undo
from hilo_device.table.groups import SameGroup
from hilo_device.table.presence import ComeBack, GoOnWithout, KeepWaiting, Quit, TakeBreak
from hilo_device.table.seating import Join
from tests.support.core import NAMES
from tests.table.test_presence import RIDING, Bar

STRANGERS = ("Xan", "Yan", "Zed")
PHONES = (*NAMES[:6], *STRANGERS)
CHIPS = 20


class Stalled(AssertionError):
    pass


class SpoiltByANewcomer(AssertionError):
    pass


class DoesNotAddUp(AssertionError):
    pass


class GuessedASeenCard(AssertionError):
    pass


def insist(holds, fault, *details):
    if not holds:
        raise fault(*details)


class Evening(Bar):
    def __init__(self, seed, kind, **options):
        settings = f"{RIDING}rounds = 8\nstarting_chips = {CHIPS}"
        super().__init__(kind, 6, settings, **options)
        self.luck, self.finished_turns, self.accepted = Random(seed), 0, set()
        self.chance.seed(seed)
        start = StartCards(**options) if kind == "cards" else StartDice()
        self.new_game = phones.StartGame(kind, start)
        self.seen = defaultdict(set)  # by deal: the seats and phones that had it; None is everyone
        self.note_starters()
        self.do(BUTTONS, Join(NAMES[6]), Join(NAMES[7]))

    def run(self, steps):
        for _ in range(steps):
            habits = self.HABITS if self.under_way else self.BETWEEN_GAMES
            self.luck.choices(list(habits), habits.values())[0](self)
            self.wait(1)
            self.check()
        return self

    @property
    def state(self):
        return self.table.state

    @property
    def under_way(self):
        return bool(self.state.play) and not self.state.play.game.over

    def any(self, values):
        return self.luck.choice(list(values))

    def any_seat(self):
        return self.any([seat.id for seat in self.view.gathered] or NAMES)

    def actor(self, phone):
        seat = self.state.notes.phones.get(phone)
        return Actor(Role.SEAT if seat else Role.GUEST, seat, phone)

    def holder(self, seat):
        held = [phone for phone, its in self.state.notes.phones.items() if its == seat]
        return self.actor(held[0]) if held else BUTTONS

    def send(self, actor, command):
        before, deal = self.state, self.deal
        if self.table.submit(actor, command):
            self.accepted.add(type(command))
            self.check_the_newcomer(actor, command, before)
            self.check_the_guess(actor, command, before, deal)
            if isinstance(command, Rematch | phones.StartGame):
                self.note_starters()
            elif before.play and self.state.play:
                self.finished_turns += self.state.play.game.last != before.play.game.last
        self.check()

    def as_player(self, seat, *commands):
        """Nobody plays for a phone that is asleep."""
        for command in commands if self.state.is_there(seat) else ():
            self.send(self.holder(seat), command)

    # What people do.

    def play_on(self):
        game = self.game
        if self.play.kind == "dice":
            waiting = self.play.waiting_for
            for seat in self.luck.sample(waiting, min(4, len(waiting))):
                spot = self.any(("hi", "lo"))
                bet = SetStakes(seat, {spot: game.stake(seat, spot) + 3})
                self.as_player(seat, *[TakeRefill(seat)] * game.broke(seat), bet, Ready(seat))
            if not waiting or game.locked:
                self.as_player(self.any_seat(), RollDice() if game.locked else Lock())
        elif self.awaited()[0] in self.view.bots:
            self.send(*((BUTTONS, PlayOn()) if self.play.offering_to_stop else (BOT, PlayBot())))
        elif self.play.offering_to_stop:
            self.as_player(game.dealer, PlayOn())
        elif game.awaits_guess:
            self.as_player(game.guesser, Guess(self.any(game.possible)))
        elif len(game.guesses) == 2:
            self.as_player(game.dealer, ShowCard(self.any(game.possible)))
        else:
            self.as_player(game.dealer, Answer(self.any(("higher", "lower", "right"))))

    def sleep(self):
        self.close_page(self.any(PHONES))

    def wake(self):
        self.open_page(*self.luck.sample(PHONES, 3))

    def take_a_break(self):
        self.send(self.holder(seat := self.any_seat()), TakeBreak(seat))

    def come_back(self):
        seat = self.any(self.state.notes.away or NAMES)
        self.send(self.any((self.holder(seat), self.holder(seat), BUTTONS)), ComeBack(seat))

    def leave(self):
        leave = Quit if self.under_way else phones.RemoveSeat
        self.send(self.holder(seat := self.any_seat()), leave(seat))

    def sit(self):
        phone, code = self.any(PHONES), self.state.notes.phone_code
        name, seat = (
            self.any((phone, phone, *NAMES[5:])),
            self.any((None, self.any_seat(), self.any(self.state.notes.away or NAMES))),
        )
        self.send(self.actor(phone), phones.Sit(code, name, seat, self.luck.random() < 0.1))
        if self.luck.random() < 0.3:
            self.answer_a_request()

    def join_at_the_buttons(self):
        self.send(BUTTONS, Join(self.any(NAMES)))

    def answer_a_request(self):
        for request in self.view.asking:
            by = self.any((BUTTONS, self.holder(self.view.host), self.actor(self.any(PHONES))))
            self.send(by, phones.AnswerRequest(request.id, self.luck.random() < 0.8))

    def undo(self):
        self.send(self.holder(self.any_seat()), Undo())

    def go_on_without(self):
        self.wait(self.any((10, 19, 31)))
        for seat in self.presence.slow:
            self.send(self.holder(self.any_seat()), GoOnWithout(seat))

    def meddle(self):
        """A newcomer tries what is not theirs to do."""
        seat, rank = self.any_seat(), self.luck.randint(1, 13)
        tricks = [
            *(kind(seat) for kind in (Quit, TakeBreak, ComeBack, GoOnWithout, Ready)),
            *(phones.FreeSeat(seat), phones.RemoveSeat(seat), phones.RenameSeat(seat, "Ha")),
            *(SetStakes(seat, {"hi": 0}), ChooseUnit(seat, "points"), Guess(rank), CallCard(rank)),
            *(EndGame(), Rematch(), Undo(), Lock(), phones.StartNewGroup(), phones.NewCode()),
        ]
        newcomers = [phone for phone in self.state.notes.phones if phone not in self.old_hands]
        phone = self.any(newcomers or STRANGERS)
        for trick in self.luck.sample(tricks, 4):
            self.send(self.actor(phone), trick)

    def dealer_changes_seats(self):
        """They have seen the card, and the table says yes to whatever they ask."""
        if self.play.kind != "cards" or not (dealer := self.holder(self.game.dealer)).phone:
            return
        self.send(BUTTONS, self.any((phones.FreeSeat, Quit))(dealer.seat))
        if self.under_way:
            seat = self.game.guesser
            self.send(BUTTONS, phones.FreeSeat(seat))
            self.send(self.actor(dealer.phone), phones.Sit(self.state.notes.phone_code, None, seat))
            self.send(BUTTONS, phones.AnswerRequest(dealer.phone, True))
            self.play_on()

    def power_cut(self):
        def kept():
            notes = self.state.notes
            return self.play and self.game, notes.away, notes.phones, notes.requests

        before = kept()
        self.restart()
        assert kept() == before
        self.check()
        if self.luck.random() < 0.5:
            self.send(BUTTONS, SameGroup())
        self.open_page(*self.luck.sample(PHONES, 7))

    def next_game(self):
        if self.play:
            self.assert_replays()
        self.send(self.holder(self.view.host), Rematch())
        if not self.under_way:
            self.send(BUTTONS, phones.AddSeat())
            self.send(BUTTONS, self.new_game)

    HABITS = {  # noqa: RUF012
        **{play_on: 30, sleep: 4, wake: 5, take_a_break: 2, come_back: 5, leave: 1.5, sit: 7},
        **{join_at_the_buttons: 1, answer_a_request: 4, undo: 3, go_on_without: 5, meddle: 6},
        **{dealer_changes_seats: 1, power_cut: 1},
    }
    BETWEEN_GAMES = {next_game: 4, sit: 4, sleep: 1, wake: 1, leave: 1, power_cut: 0.5}  # noqa: RUF012

    # The referee.

    def check(self):
        self.note_who_is_new()
        if self.play:
            self.check_the_sums()
        if self.under_way:
            self.note_who_has_the_card()
            self.rehearsal().check_that_play_goes_on()

    def assert_replays(self):
        """A record has people's latest names, so only its figures are compared."""
        played, replayed = self.game, replay(self.record())
        if self.play.kind == "dice":
            assert (replayed.rounds, replayed.bank) == (played.rounds, played.bank)
        else:
            assert replayed.left == played.left
            assert sorted(replayed.drinks.values()) == sorted(played.drinks.values())

    def rehearsal(self):
        """A copy of this evening that stores nothing, on which to try what would happen next."""
        other = copy(self)
        other.clock, other.table = copy(self.clock), copy(self.table)
        other.table._time, other.table._store = other.clock, None
        other.table._randrange = Random(0).randrange
        return other

    def awaited(self):
        game = self.game
        if self.play.kind == "dice":
            return () if game.locked else self.play.waiting_for
        guessing = game.awaits_guess and not self.play.offering_to_stop
        return (game.guesser if guessing else game.dealer,)

    def skip(self, seconds):
        self.clock.time += seconds
        if (due := self.table.waiting_due) is not None and due <= self.clock.time:
            self.do(BOT, KeepWaiting())

    def check_that_play_goes_on(self):
        """One player has a phone in hand, and nobody else lifts a finger."""
        state, awaited = self.state, [seat for seat in self.awaited() if seat not in self.view.bots]
        there = [seat for seat in state.notes.phones.values() if state.is_there(seat)]
        if not there:
            return
        me, present = self.holder(there[-1]), set(self.game.players) - set(state.notes.away)
        # Hi-Lo can go on without someone only if that leaves a dealer and a guesser.
        fewest = 1 if self.play.kind == "dice" else 2
        insist(len(present) < fewest or present.issuperset(awaited), Stalled, "an away seat")
        if self.play.kind == "dice" and self.game.locked:
            insist(self.table.submit(me, RollDice()), Stalled, "the roll")
        elif gone := [seat for seat in awaited if state.phone_is_gone(seat) and seat in present]:
            self.skip(20)
            insist(set(gone) <= set(self.state.notes.away), Stalled, "a phone that is gone")
        elif len(present) > fewest and (slow := [seat for seat in awaited if seat != me.seat]):
            self.skip(30)
            insist(self.table.submit(me, GoOnWithout(slow[0])), Stalled, "a slow seat")
            insist(slow[0] not in self.awaited() or self.state.step != state.step, Stalled)

    def note_starters(self):
        self.starters = {seat.id for seat in self.view.seats if not seat.bot}
        self.old_hands = dict(self.state.notes.phones)
        self.left_out = {phone for phone, juniors in self.state.notes.left_out.items() if juniors}

    def note_who_is_new(self):
        """Someone who leaves, or takes over a seat, is a newcomer from then on."""
        notes = self.state.notes
        self.old_hands = dict(self.old_hands.items() & notes.phones.items())
        taken = {seat for phone, seat in notes.phones.items() if phone not in self.old_hands}
        stayed = {seat.id for seat in self.view.seats if notes.away.get(seat.id) != "gone"}
        self.starters &= stayed - taken

    def check_the_newcomer(self, actor, command, before):
        """With no starter left, a newcomer is host. Their fair moves may settle a turn."""
        if not (before.play and self.starters) or before.play.game.over:
            return
        if actor.phone is None or actor.phone in self.old_hands:
            return
        if actor.phone in self.left_out and command.host_only:
            return  # it has been in the group longer than some of the starters
        after = self.state
        insist(after.play, SpoiltByANewcomer, command)
        settled = after.play.game.last != before.play.game.last
        insist(settled or not after.play.game.over, SpoiltByANewcomer, command)
        for seat in before.play.game.players:
            if seat != actor.seat and before.notes.away.get(seat) != "gone":
                was, now = (belongings(each, seat, settled) for each in (before, after))
                insist(was == now, SpoiltByANewcomer, command, was, now)
                if isinstance(game := after.play.game, DiceGame) and not settled:
                    same = game.bets.get(seat) == before.play.game.bets.get(seat)
                    insist(same or command == GoOnWithout(seat), SpoiltByANewcomer, command)

    def check_the_sums(self):
        game = self.game
        if self.play.kind == "dice":
            held = sum(game.chips.values()) + sum(sum(bets.values()) for bets in game.bets.values())
            given = CHIPS * (len(game.chips) + sum(game.refills.values()))
            insist(held + game.bank == given and min(game.chips.values()) >= 0, DoesNotAddUp)
            return
        turns = [p.game.last for p in self.state.play.history() if isinstance(p.move, Revealed)]
        owed = Counter()
        for turn in turns:
            miss = abs(turn.guesses[-1] - turn.card)
            owed[turn.guesser if miss else turn.dealer] += miss or turn.card
        shown = Counter({seat: sum(count) for seat, count in self.play.counts.items()})
        insist(shown == owed and sum(game.left) + len(turns) == 39, DoesNotAddUp)

    @property
    def deal(self):
        """The store keeps every move, so no two deals share an id."""
        history = self.state.play.history() if self.state.play else ()
        return next((id(each.move) for each in history if isinstance(each.move, Dealt)), None)

    def note_who_has_the_card(self):
        if deal := self.deal:
            held = self.state.notes.phones.items()
            had = {
                ("phone", phone) for phone, seat in held if self.table.view_of(seat).private.card
            }
            self.seen[deal] |= {*had, self.game.dealer, *[None] * bool(self.game.told)}

    def check_the_guess(self, actor, command, before, deal):
        if deal and isinstance(command, Guess | CallCard):
            game = before.play.game
            seat = actor.seat or game.guesser
            second = isinstance(command, Guess) and game.told
            who = {seat, ("phone", actor.phone), *[None] * (not second)}
            insist(who.isdisjoint(self.seen[deal]), GuessedASeenCard, command)


def belongings(state, seat, settled):
    game, notes = state.play.game, state.notes
    holders = [phone for phone, held in notes.phones.items() if held == seat]
    score = game.standing(seat) if isinstance(game, DiceGame) else game.drinks[seat]
    place = seat in game.players, state.seat(seat), holders, notes.away.get(seat)
    return *place, seat in notes.points, None if settled else score


@pytest.mark.parametrize(
    ("kind", "options"), [("cards", {}), ("cards", {"deck": "real"}), ("dice", {})]
)
def test_play_goes_on_and_nobody_can_spoil_it(kind, options, count):
    evenings = [Evening(seed, kind, **options).run(count(150, 600)) for seed in range(count(2, 15))]
    for evening in evenings:
        if evening.play:
            evening.assert_replays()
    assert sum(evening.finished_turns for evening in evenings) > 5 * len(evenings)
    accepted = set().union(*(evening.accepted for evening in evenings))
    assert {Quit, TakeBreak, ComeBack, GoOnWithout, phones.Sit, phones.AnswerRequest} <= accepted


def leave_with_no_chips(game, name, leave=DiceGame.leave):
    return changed(leave(game, name), chips={**game.chips, name: 0})


@pytest.mark.parametrize(
    ("fault", "kind", "broken"),
    [
        (Stalled, "cards", (presence, "AWAY_AFTER", 21)),
        (Stalled, "dice", (presence, "SLOW_AFTER", 31)),
        (SpoiltByANewcomer, "dice", (authority, "_is_host", lambda *_: True)),
        (DoesNotAddUp, "dice", (DiceGame, "leave", leave_with_no_chips)),
        (GuessedASeenCard, "cards", (fair_seats, "_may_hold", lambda *_: True)),
    ],
)
def test_control_the_referee_sees_each_fault(mocker, fault, kind, broken):
    mocker.patch.object(*broken)
    with pytest.raises(fault):
        [Evening(seed, kind).run(150) for seed in range(10)]
