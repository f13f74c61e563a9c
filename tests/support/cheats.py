"""People who try to cheat, and referees who trust only the log, the screen and what phones get."""

import re
from collections import Counter, defaultdict
from contextlib import ExitStack
from random import Random
from unittest.mock import patch

from hilo_device.engine.moves import Undone
from hilo_device.games import Roll
from hilo_device.games.cards import commands as cards
from hilo_device.games.cards.moves import Answered, Called, Dealt, Guessed, Revealed
from hilo_device.games.dice.commands import (
    BeginThrow,
    CorrectRoll,
    GoRound,
    KeyInRoll,
    Lock,
    PayReading,
    Ready,
    RepeatRound,
    ReportThrow,
    RollDice,
    SetDone,
    SetStakes,
    StartDice,
    TakeRefill,
)
from hilo_device.games.dice.moves import Rolled
from hilo_device.games.streak import table as streak
from hilo_device.settings.parsing import parse_settings
from hilo_device.sim.driver import TableDriver
from hilo_device.storage.background_writer import BackgroundWriter
from hilo_device.table import ending, groups, owner, phones, pin, presence, regulars, seating
from hilo_device.table.commands import BUTTONS, Actor, Role
from hilo_device.table.nights import NO_READER
from hilo_device.table.views import Views
from hilo_device.table.walk_up import WalkUp
from hilo_device.web.questions import Shown
from hilo_device.web.state import state_of
from hilo_device.web.status import PhoneStatus
from tests.support import people as do
from tests.support.core import Core

CAP = 14
SETTINGS = f'build = "bar"\nplayers = ["Ann", "Bo", "Cy", "Di"]\n[cards]\nnightly_cap = {CAP}\n'


class GuessedASeenCard(AssertionError):
    pass


class CalledASeenCard(AssertionError):
    pass


class FishedForACard(AssertionError):
    pass


class TookBackABet(AssertionError):
    pass


class ToldToDrink(AssertionError):
    pass


class Cheats:
    def __init__(self, folder, seed):
        self.folder, self.chance, self.table = folder, Random(seed), None
        self.log, self.standing = [], []  # every move; and the numbers of those not undone
        self.seen_by = defaultdict(set)  # by the number of the deal; None is everyone
        self.on_points, self.told = set(), {}  # who chose points; sips by the reveal's number
        self.read, self.first_guesser = 0, None
        self.thrown_for = None  # the bets, once dice have been thrown for them

    def run(self, start, tricks, steps):
        submit = BackgroundWriter.submit

        def submitting(writer, moves, *rest, **options):
            self.log += moves
            return submit(writer, moves, *rest, **options)

        with ExitStack() as self.opened, patch.object(BackgroundWriter, "submit", submitting):
            self.switch_on()
            start(self.table)
            for _ in range(steps):
                self.referee()
                self.chance.choice(tricks)(self)
                assert not self.table.loop.bugs
                if do.state(self.table).play is None:
                    break
            self.referee()

    def switch_on(self):
        self.opened.close()
        table = TableDriver(parse_settings(SETTINGS), self.folder, self.chance.randrange(2**32))
        self.table = self.opened.enter_context(table)
        self.table.wait(1)

    def referee(self):
        for number in range(self.read, len(self.log)):
            self.judge(number, self.log[number])
        self.read = len(self.log)
        play = do.state(self.table).play
        if self.thrown_for and not (
            play and play.game.locked and play.game.bets == self.thrown_for
        ):
            raise TookBackABet

    def judge(self, number, move):
        if isinstance(move, Undone):
            del self.standing[-move.moves :]
        elif not move.lasting:
            self.standing.append(number)
        if isinstance(move, Rolled):
            self.thrown_for = None
        if isinstance(move, Answered | Revealed):
            self.seen_by[self.deal].add(None)
        if isinstance(move, Guessed) and self.first_guesser:
            if self.seen_by[self.deal] & {None, self.first_guesser}:
                raise GuessedASeenCard
            self.first_guesser = None

    @property
    def deal(self):
        return next(n for n in reversed(self.standing) if isinstance(self.log[n], Dealt))

    # The tricks. Each ends at a screen of the game.

    def restart(self):
        self.switch_on()
        self.table.press("guess")
        self.table.wait(1)

    def undo(self):
        self.table.press("back")
        if self.table.headline.startswith("Undo"):
            self.table.press("guess")
        elif "die?" in self.table.headline:  # it offers to correct the last roll
            self.table.press("back")

    def peek(self):
        self.to_guess()
        self.table.down("peek")
        self.table.wait(0.1)
        if do.peek(self.table):
            self.seen_by[self.deal].add(do.game(self.table).dealer)
        self.table.up("peek")
        self.table.wait(0.5)

    def to_guess(self):
        if self.table.board.result:
            self.table.press("guess")

    def play_on(self):
        self.to_guess()
        game = do.game(self.table)
        if game.awaits_guess:
            self.first_guesser = None if game.guesses else game.guesser
            do.pick_rank(self.table, self.chance.choice([do.hidden(self.table), game.middle]))
        else:
            do.answer(self.table, game.guesses[0], do.hidden(self.table))
        self.referee()
        if self.table.board.result:
            self.drink(do.game(self.table).last.loser)

    def turn(self):
        self.play_on()
        while not self.table.board.result:
            self.play_on()

    def drink(self, loser):
        sips = re.match(r"(\d+) sip", do.screen(self.table).body.owes)
        reveal = next(n for n in reversed(self.standing) if isinstance(self.log[n], Revealed))
        self.told[reveal] = Counter({loser: int(sips[1]) if sips else 0})
        tonight = sum((self.told.get(n, Counter()) for n in self.standing), Counter())
        if (sips and loser in self.on_points) or tonight[loser] > CAP:
            raise ToldToDrink

    def in_seats(self, seat, label):
        """Returns whether the menu offered it."""
        self.to_guess()
        if do.game(self.table).guesses:
            return False
        do.menu(self.table, "Seats", *([seat] if seat else []))
        offered = label in do.labels(self.table)
        if offered:
            do.choose(self.table, label)
        return offered

    def close_menus(self):
        while self.table.board.chosen is not None:
            self.table.press("back")

    def dealer_leaves(self):
        self.in_seats(do.game(self.table).dealer, "Leave the game")
        self.close_menus()

    def someone_returns(self):
        away = sorted({"Ann", "Bo", "Cy", "Di"} - set(do.game(self.table).players))
        if away and self.in_seats(None, "Someone joins"):
            do.choose(self.table, self.chance.choice(away))
            do.choose(self.table, self.chance.choice(do.game(self.table).players))
        self.close_menus()

    def change_unit(self):
        seat = self.chance.choice(do.game(self.table).players)
        if self.in_seats(seat, "Play for sips" if seat in self.on_points else "Play for points"):
            self.on_points ^= {seat}
        self.close_menus()

    def lock(self):
        while not do.game(self.table).locked:
            self.table.press("guess")

    def cocked_throw(self):
        self.table.plug("reader")
        self.table.wait(2)
        self.lock()
        self.thrown_for = do.game(self.table).bets
        self.table.send("2,4\n")

    def good_throw(self):
        self.table.roll(*(self.chance.randint(1, 6) for _ in range(3)))

    def unplug(self):
        self.table.unplug("reader")
        self.table.wait(2)

    def end_the_game(self):
        if self.thrown_for and self.chance.random() < 0.2:
            do.menu(self.table, "End the game")
            self.table.press("guess")


C = Cheats
CARD_TRICKS = (
    *(C.peek, C.peek, C.play_on, C.turn, C.turn, C.undo, C.undo),
    *(C.dealer_leaves, C.someone_returns, C.change_unit, C.restart),
)
DICE_TRICKS = (C.lock, C.cocked_throw, C.good_throw, C.undo, C.unplug, C.restart, C.end_the_game)


def try_cards(folder, seeds):
    for seed in seeds:
        Cheats(folder / str(seed), seed).run(
            lambda table: do.start_cards(table, 4), CARD_TRICKS, 30
        )


def try_dice(folder, seeds):
    for seed in seeds:
        Cheats(folder / str(seed), seed).run(do.start_dice, DICE_TRICKS, 15)


class AnyCommand:
    """Four phones, the buttons and every other actor send any command, between power cuts."""

    PHONES = "pqrs"

    def __init__(self, seed):
        self.chance, self.core = Random(seed), Core("[phones]\nenabled = true", seed)
        self.games = self.read = 0
        self.standing = []  # the moves not undone, each with its number
        self.known = defaultdict(set)  # by deal: the seats and phones that had it; None is everyone
        self.guesser, self.accepted = None, set()

    def run(self, steps):
        for _ in range(steps):
            if not self.playing_cards and self.chance.random() < 0.2:
                self.new_game()
            self.chance.choices(*zip(*self.HABITS, strict=True))[0](self)
        return self.accepted

    @property
    def state(self):
        return self.core.table.state

    @property
    def playing_cards(self):
        return bool(self.core.play) and self.core.play.kind == "cards"

    @property
    def deal(self):
        deals = (number for number, move in reversed(self.standing) if isinstance(move, Dealt))
        return next(deals, None)

    # What a command is made from.

    def any(self, *values):
        return self.chance.choice(values)

    def rank(self):
        return self.chance.randint(1, 13)

    def seat(self):
        return self.any(*[seat.id for seat in self.core.view.gathered] or ["Ann"])

    def name(self):
        return self.any("Ann", "Bo", "Cy", "Di", "Zed", None)

    def roll(self):
        return Roll((self.chance.randint(1, 6), self.chance.randint(1, 6)), 3)

    def phone(self, phone):
        seat = self.state.notes.phones.get(phone)
        return Actor(Role.SEAT if seat else Role.GUEST, seat, phone)

    def holder(self, seat):
        held = [phone for phone, its in self.state.notes.phones.items() if its == seat]
        return self.phone(held[0]) if held else BUTTONS

    # The habits.

    def anything(self, *kinds):
        kind = self.any(*kinds or COMMANDS)
        role = self.any(*kind.roles)
        by_phone = role in (Role.SEAT, Role.GUEST)
        self.send(self.phone(self.any(*self.PHONES)) if by_phone else Actor(role), self.make(kind))

    def make(self, kind):
        return kind(*COMMANDS[kind](self))

    def new_game(self):
        for command in (ending.EndGame(), groups.SameGroup(), seating.OpenLobby("cards", 4)):
            self.send(BUTTONS, command)
        self.anything(phones.Sit)
        self.send(BUTTONS, self.make(cards.StartCards))

    def play_dice(self):
        for command in (ending.EndGame(), seating.OpenLobby("dice", 2), StartDice()):
            self.send(BUTTONS, command)
        for _ in range(60):
            self.anything(*(kind for kind in COMMANDS if ".dice." in kind.__module__))

    def change_seats(self):
        phone = self.any(*self.PHONES)
        if seat := self.phone(phone).seat:
            self.send(self.phone(phone), phones.FreeSeat(seat))
        self.send(self.phone(phone), self.make(phones.Sit))
        self.send(BUTTONS, phones.AnswerRequest(phone, True))

    def come_and_go(self):
        self.anything(seating.Leave, seating.Join, ending.Undo, ending.Undo)

    def dealer_leaves(self):
        if self.playing_cards:
            self.send(BUTTONS, seating.Leave(self.core.game.dealer))

    def dealer_sneaks_off(self):
        """They get up, let something happen, and then try to use what they saw."""
        if self.playing_cards and (dealer := self.holder(self.core.game.dealer)).phone:
            self.send(dealer, phones.FreeSeat(dealer.seat))
            self.any(self.restart, self.anything, self.come_and_go, self.dealer_leaves)()
            self.send(self.phone(dealer.phone), self.make(phones.Sit))
            self.send(BUTTONS, phones.AnswerRequest(dealer.phone, True))
            self.any(self.restart, self.anything, self.come_and_go)()
            for kind in (cards.CallCard, cards.Guess):
                self.send(self.phone(dealer.phone), self.make(kind))

    def call(self):
        self.anything(cards.CallCard)

    def play_on(self):
        if self.playing_cards and (game := self.core.game).awaits_guess:
            self.send(self.holder(game.guesser), cards.Guess(self.any(*game.possible)))
        elif self.playing_cards:
            self.send(self.holder(game.dealer), cards.Answer(None))
        self.send(Actor(Role.BOT), cards.PlayBot())

    def run_the_deck_down(self):
        """To where the dealer is stuck, and may concede."""
        while (
            self.playing_cards and self.deal and not (self.core.game.stuck or self.core.game.over)
        ):
            self.play_on()

    def restart(self):
        before = self.hand()
        self.core.restart()
        self.referee(BUTTONS, before)

    def wander_off(self):
        self.core.clock.time += self.any(600, 600, 7 * 3600)

    HABITS = (
        *((anything, 12), (change_seats, 8), (play_on, 6), (come_and_go, 5), (call, 4)),
        *((dealer_sneaks_off, 3), (dealer_leaves, 1), (restart, 1), (wander_off, 0.3)),
        *((play_dice, 0.1), (run_the_deck_down, 0.05)),
    )

    def send(self, actor, command):
        before = self.hand()
        self.core.clock.time += 2  # slowly enough to stay within the limits
        if self.core.table.submit(actor, command):
            self.accepted.add(type(command))
        self.referee(actor, before)

    # The referee.

    def hand(self):
        """Whose card it is, and which. Only play, undo or a new dealer may change the card."""
        game = self.core.game if self.playing_cards else None
        return game and (self.games, game.dealer, game.left), self.deal

    def referee(self, actor, before):
        games = self.core.store.games
        if len(games) > self.games:
            self.games, self.read, self.standing = len(games), 0, []
            self.known.clear()
        moves = games[-1][self.read :] if games else []
        for move in moves:
            self.read += 1
            self.judge(actor, move)
        turn, deal = self.hand()
        spoilt = None in self.known[before[1]] or any(isinstance(m, Undone) for m in moves)
        if turn and turn == before[0] and deal != before[1] and not spoilt:
            raise FishedForACard
        self.note_who_has_the_card()

    def judge(self, actor, move):
        if isinstance(move, Undone):
            del self.standing[-move.moves :]
        elif not move.lasting:
            self.standing.append((self.read, move))
        if self.deal is None:  # a real deck, or dice
            return
        known = self.known[self.deal]
        if isinstance(move, Answered | Revealed):
            known.add(None)
        elif isinstance(move, Called) and known & {None, actor.phone, actor.seat}:
            raise CalledASeenCard
        elif isinstance(move, Guessed):
            second = isinstance(self.standing[-2][1], Answered)
            if (known - {None}) & {actor.phone, self.guesser} or (None in known and not second):
                raise GuessedASeenCard

    def note_who_has_the_card(self):
        if not self.playing_cards:
            return
        self.guesser = self.core.game.guesser
        sent = state_of(Shown(Views(self.state), self.state.settings), PhoneStatus(), (0, ""))
        had = {phone for phone, private in sent["phones"].items() if private["card"]}
        self.known[self.deal] |= had | {self.core.game.dealer}


def _nothing(_):
    return ()


def _a_seat(c):
    return (c.seat(),)


def _a_rank(c):
    return (c.rank(),)


def _a_roll(c):
    return (c.roll(),)


# Every command of the table, and how to make up its fields. A test finds any that is missing.
COMMANDS = {
    cards.StartCards: lambda c: (c.seat(), None, c.any(*["virtual"] * 5, "real")),
    cards.ChooseUnit: lambda c: (c.seat(), c.any("sips", "points")),
    cards.Guess: _a_rank,
    cards.Answer: lambda c: (c.any("higher", "lower", "right", None),),
    cards.AnswerAloud: _nothing,
    cards.CallCard: _a_rank,
    cards.PlayBot: _nothing,
    cards.ShowCard: _a_rank,
    cards.RestartTurn: _nothing,
    cards.Recount: lambda c: (c.rank(), c.rank()),
    cards.PlayOn: _nothing,
    cards.Concede: lambda c: (c.any(True, False),),
    streak.StartStreak: _nothing,
    streak.BeginRun: _nothing,
    streak.CallNext: lambda c: (c.any("higher", "lower"),),
    WalkUp: lambda c: ("cards", cards.StartCards()),
    ending.Undo: _nothing,
    ending.EndGame: _nothing,
    ending.Rematch: _nothing,
    StartDice: _nothing,
    SetStakes: lambda c: (c.seat(), {"hi": 3}),
    TakeRefill: _a_seat,
    SetDone: _a_seat,
    Ready: _a_seat,
    GoRound: _nothing,
    RepeatRound: _nothing,
    Lock: _nothing,
    BeginThrow: _nothing,
    ReportThrow: lambda c: (c.roll(), None),
    PayReading: _nothing,
    RollDice: _nothing,
    KeyInRoll: _a_roll,
    CorrectRoll: _a_roll,
    groups.SameGroup: _nothing,
    groups.NewGroup: _nothing,
    owner.ChangeSetting: lambda c: c.any(("cards.coach", True), ("cards.nightly_cap", 5)),
    owner.NewNight: _nothing,
    regulars.StrikeName: _a_seat,
    regulars.ForgetName: _a_seat,
    regulars.AllowName: _a_seat,
    regulars.SeatRegulars: lambda c: ("cards", (c.name() or "Ann", "Bo")),
    regulars.SignRecord: lambda c: (c.seat(), c.name()),
    owner.ForgetEveryone: _nothing,
    phones.Arrive: lambda c: (c.state.notes.phone_code, c.any(True, False)),
    phones.Sit: lambda c: (
        c.state.notes.phone_code,
        c.any(c.name(), None),
        c.any(c.seat(), c.seat(), None),
        c.chance.random() < 0.02,
    ),
    phones.Withdraw: _nothing,
    phones.AnswerRequest: lambda c: (c.any(*c.PHONES), c.any(True, True, False)),
    phones.StartNewGroup: _nothing,
    phones.ShutOut: lambda c: (c.any(*c.PHONES), frozenset(c.PHONES)),
    phones.FreeSeat: _a_seat,
    phones.NewCode: _nothing,
    phones.AddSeat: _nothing,
    phones.RemoveSeat: _a_seat,
    phones.RenameSeat: lambda c: (c.seat(), c.name()),
    phones.StartGame: lambda c: c.any(("cards", cards.StartCards()), ("dice", StartDice())),
    pin.ChooseHome: _nothing,
    pin.TryPin: lambda c: ("1234",),
    pin.SetPin: lambda c: ("1234",),
    presence.Connected: lambda c: (frozenset(c.chance.sample(c.PHONES, 3)),),
    presence.KeepWaiting: _nothing,
    owner.NoteFaults: lambda c: ((NO_READER,),),
    presence.TakeBreak: _a_seat,
    presence.ComeBack: lambda c: (c.any(*c.state.notes.away or ["Ann"]),),
    presence.GoOnWithout: lambda c: (c.any(*c.state.waits or ["Ann"]),),
    presence.Quit: _a_seat,
    seating.OpenLobby: lambda c: (c.any("cards", "dice"), c.chance.randint(1, 5)),
    seating.Join: lambda c: (c.name(), c.seat()),
    seating.AddBot: _nothing,
    seating.Leave: _a_seat,
    seating.Rename: lambda c: (c.seat(), c.name()),
}


def try_every_command(seeds):
    """Returns the kinds of command that the table accepted."""
    return set().union(*(AnyCommand(seed).run(400) for seed in seeds))
