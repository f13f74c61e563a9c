"""Streak on phones: the commands that a page may send, and the view that it is sent."""

from typing import ClassVar

from hilo_device.games.streak.rules import RANKS, Call
from hilo_device.games.streak.table import BeginRun, CallNext, StartStreak, StreakView
from hilo_device.link import Json
from hilo_device.settings.model import Settings
from hilo_device.table.change import Command
from hilo_device.texts.seats import suit_of
from hilo_device.web.game_page import GamePage, PageCommand, Sender
from hilo_device.web.questions import Shown


class _Begin(PageCommand, frozen=True):
    def for_table(self, sender: Sender) -> Command:
        return BeginRun()


class _Call(PageCommand, frozen=True):
    call: Call

    def for_table(self, sender: Sender) -> Command:
        return CallNext(self.call)


class StreakPage(GamePage):
    commands: ClassVar = {"begin": _Begin, "next": _Call}

    def start(self, settings: Settings, first: str | None) -> Command:
        return StartStreak()

    def public(self, shown: Shown, places: dict[str, int]) -> Json:
        view = shown.views.public.in_play
        assert isinstance(view, StreakView)
        game, turn = view.game, view.game.last if len(view.game.seen) > 1 else None
        last_two = [(seen[-1], seen) for seen in (game.seen, game.seen[:-1]) if seen]
        streak = {
            "player": places.get(view.player or ""),
            "running": game.runner is not None,
            "cards": [(rank, suit_of(rank, seen.count(rank))) for rank, seen in last_two],
            "gone": [game.seen.count(rank) for rank in RANKS],
            "sides": game.runner and game.lower_and_higher,
            "last": turn and [places[turn.player], turn.call, turn.verdict],
            "runs": [game.runs.get(player) for player in places],
            "best": [view.best_before, view.best],
        }
        return {"streak": streak}


PAGE = StreakPage()
