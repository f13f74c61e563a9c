"""A table with no console, and what its players do, as commands."""

from random import Random

from hilo_device.engine.moves import Opened
from hilo_device.engine.play import replay_moves
from hilo_device.games import Roll
from hilo_device.games.cards.commands import Answer, Guess, StartCards
from hilo_device.games.dice.commands import Lock, ReportThrow, SetDone, SetStakes, StartDice
from hilo_device.hal.clock import VirtualClock
from hilo_device.settings.parsing import parse_settings
from hilo_device.storage.codec import from_json, to_json
from hilo_device.table.commands import BUTTONS, READER, at_seat
from hilo_device.table.seating import OpenLobby
from hilo_device.table.table import Table

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")


class MemoryStore:
    def __init__(self):
        self.games, self.notes, self.batches = [], {}, 0

    def submit(self, moves, notes, date, date_is_true):
        for move in moves:
            if isinstance(move, Opened):
                self.games.append([])
            self.games[-1].append(move)
        self.notes |= from_json(to_json(notes))
        self.batches += 1
        return self.batches


class Core:
    def __init__(self, settings="", seed=0):
        self.store, self.clock, self.chance = MemoryStore(), VirtualClock(), Random(seed)
        self.date_is_true = False
        self.restart(settings)

    def restart(self, settings=None):
        """As after a power cut, perhaps with hilo.toml edited."""
        if settings is not None:
            self.file = parse_settings(f"players = {list(NAMES)}\n{settings}")
        play = replay_moves(self.store.games[-1]) if self.store.games else None
        play = None if play is None or play.closed else play
        stored = play, self.store.notes, self.store, lambda: self.date_is_true
        self.table = Table(self.file, self.chance.randrange, self.clock, *stored)

    @property
    def view(self):
        return self.table.view

    @property
    def play(self):
        return self.view.in_play

    @property
    def game(self):
        return self.play.game

    @property
    def card(self):
        return self.table.state.play.hidden

    def do(self, actor, *commands):
        """Each must be accepted. A name stands for that seat."""
        for command in commands:
            result = self.table.submit(_actor(actor), command)
            assert result, f"{command}: {result}"
        return result

    def refusal(self, actor, command, step=None):
        """Why it is refused. It must change nothing."""
        before = self.table.state, self.store.batches
        result = self.table.submit(_actor(actor), command, step)
        assert (self.table.state, self.store.batches) == before
        return result.reason

    def start_cards(self, people=3, **options):
        self.do(BUTTONS, OpenLobby("cards", people))
        self.do(BUTTONS, StartCards(self.view.seats[0].id, **options))
        return self

    def start_dice(self, people=3):
        self.do(BUTTONS, OpenLobby("dice", people), StartDice())
        return self

    def hit(self):
        """Returns the sips and points that the dealer owes for it."""
        self.do(self.game.guesser, Guess(self.card))
        self.do(self.game.dealer, Answer("right"))
        return self.play.owed

    def miss(self):
        ranks = self.game.possible
        below, above = [r for r in ranks if r < self.card], [r for r in ranks if r > self.card]
        first, second = below[:2] if len(below) > 1 else above[::-1][:2]
        self.do(self.game.guesser, Guess(first))
        self.do(self.game.dealer, Answer(None))
        self.do(self.game.guesser, Guess(second))
        return self.play.owed

    def bet(self, **stakes):
        """bet(Ann={"hi": 3}), and then that seat is done."""
        for seat, spots in stakes.items():
            self.do(seat, SetStakes(seat, spots), SetDone(seat))
        return self

    def lock(self):
        self.do(BUTTONS, Lock())
        return self

    def throw(self, first, second, red, **options):
        self.do(READER, ReportThrow(Roll((first, second), red), self.play.ticket, **options))


def _actor(actor):
    return at_seat(actor) if isinstance(actor, str) else actor
