"""Hi-Lo-In at the buttons: which scene comes next, and what is sounded and announced."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import ClassVar

from hilo_device.console.board import Board
from hilo_device.console.context import Context
from hilo_device.console.game_scenes import GameScenes
from hilo_device.console.options import dial_keys
from hilo_device.console.scene import Item, Next, Scene
from hilo_device.console.scenes.pages import LessonPage, TotalsPage
from hilo_device.console.scenes.setup import Setup
from hilo_device.console.screens import Dial, signed
from hilo_device.engine.moves import Move, Opened
from hilo_device.games.dice.commands import StartDice
from hilo_device.games.dice.moves import Corrected, DiceOpened, Locked, Rolled
from hilo_device.games.dice.scenes import betting, rolling, settlement, setup
from hilo_device.games.dice.scenes.all_bets import AllBetsIn, PhonesBetting, at_the_buttons
from hilo_device.games.dice.scenes.setup import DiceSetup
from hilo_device.games.dice.scenes.view import dice_view, totals
from hilo_device.games.dice.settings import DiceSettings
from hilo_device.hal.events import ReaderStatus, Thrown
from hilo_device.settings.model import Settings
from hilo_device.table.change import Command
from hilo_device.table.commands import Event
from hilo_device.table.game_logic import UndoStep
from hilo_device.texts.faults import reader_detail
from hilo_device.words import lazy_text, say

# Translators: a badge for the dice reader, of 3 letters at most.
_BADGES = {
    "missing": lazy_text("⚄ off"),
    "ready": lazy_text("⚄ ok"),
    "rolling": "⚄ …",
    "refused": "⚄ ?",
}
_STATES = {
    "missing": lazy_text("missing"),
    "ready": lazy_text("ready"),
    "rolling": lazy_text("rolling"),
    "refused": lazy_text("refused"),
}


class DiceScenes(GameScenes):
    kind = "dice"
    ranked_by = lazy_text("Biggest profit wins")
    has_undo = True
    if_away = lazy_text("No bets at all: you cannot win")
    few_players: ClassVar = {
        0: Dial(lazy_text("Real chips"), lazy_text("Shows only which bets win")),
        1: Dial("1", lazy_text("player alone")),
    }
    owner_options = dial_keys("dice")
    if_ended = lazy_text("Open bets are returned.")

    def start_command(self, settings: Settings) -> Command:
        return StartDice(settings.of(DiceSettings).rules)

    def set_up(self, parent: Scene) -> Setup:
        return DiceSetup(parent, self)

    def lesson(self, context: Context) -> Sequence[LessonPage]:
        return setup.lesson(context)

    def demo(self, settings: Settings, bots: tuple[str, ...]) -> Opened:
        chips = dict.fromkeys(bots, settings.of(DiceSettings).starting_chips)
        return DiceOpened(
            chips, replace(settings.of(DiceSettings).rules, rounds=None, bank="table"), bots
        )

    def score_text(self, score: int) -> str:
        return signed(score)

    def owner_items(self, menu: Scene) -> list[Item]:
        pixels = menu.context.settings.reader.kind == "pixels"
        return [Item(say("Pair the dice"), partial(rolling.Pairing, menu))] if pixels else []

    def scene(self, context: Context, resuming: bool) -> Scene:
        view = dice_view(context)
        if view.game.over and not resuming:
            return self.ending(context)
        if view.reading:
            return rolling.Reading(context, view.reading)
        if view.game.locked:
            return rolling.AwaitThrow(context)
        if view.showing_result:
            return settlement.Settled(context)
        if waiting := at_the_buttons(context):
            return betting.ask_for_bets(context, waiting[0])
        return PhonesBetting(context) if view.waiting_for else AllBetsIn(context)

    def react(self, context: Context, event: Event | Move) -> Scene | None:
        match event:
            case DiceOpened():
                context.sound("turn")
                if banker := dice_view(context).game.banker:
                    context.announce(say("{name} has the bank", name=context.tag(banker)))
            case Locked():
                context.sound("turn")
                # A throw that was refused before this lock must not ask for "throw again" now.
                if context.reader and context.reader.state == "refused":
                    context.reader = ReaderStatus("ready")
            case Rolled(source="table"):
                context.sound("throw")
                return settlement.Settled(context, tumbling=5)
            case Rolled():
                return settlement.Settled(context, fresh=True)
            case Corrected():
                return settlement.Settled(context, fresh=True)
        return None

    def progress(self, context: Context) -> str:
        return say("Hi-Lo-In, round {number}.", number=_round_shown(context))

    def totals(self, context: Context) -> Sequence[TotalsPage]:
        return totals(context)

    def early_menu_items(self, menu: Scene) -> list[Item]:
        context, view = menu.context, dice_view(menu.context)
        if view.correctable and isinstance(context.view.undo, UndoStep):
            fix = partial(rolling.correct_roll, context)
            return [Item(say("Fix the last roll"), fix, note=say("Undoes all since the roll"))]
        in_the_air = view.game.locked and context.reader and context.reader.state == "rolling"
        if (view.throw_begun or in_the_air) and context.settings.reader.kind != "table":
            return [
                Item(say("Enter the roll by hand"), partial(rolling.key_in, menu, view.reading))
            ]
        return []

    def late_menu_items(self, menu: Scene) -> list[Item]:
        last = dice_view(menu.context).game.last
        paid = last and last.payments
        return [Item(say("Last round's bets"), partial(settlement.Payments, menu))] if paid else []

    def instead_of_undo(self, context: Context) -> tuple[str, Next] | None:
        if dice_view(context).correctable:
            return say("Undo: fix the roll"), rolling.correct_roll(context)
        return None

    def badges(self, context: Context) -> tuple[str, ...]:
        game, status, badges = dice_view(context).game, context.reader, []
        if total := game.length:
            number = _round_shown(context)
            badges.append(say("Last") if number == total else f"{number}/{total}")
        if status and status.state == "ready" and status.detail:
            badges.append("⚄ !")
        elif status and (game.locked or status.state != "ready"):
            badges.append(say(_BADGES[status.state]))
        return tuple(badges)

    def complete_board(self, context: Context, board: Board) -> Board:
        if not (status := context.reader):
            return board
        line = say("Dice: {state}", state=reader_detail(status) or say(_STATES[status.state]))
        return replace(board, status=(*board.status, line))

    def ticket(self, context: Context) -> int | None:
        return dice_view(context).ticket

    def on_throw(self, context: Context, throw: Thrown) -> None:
        rolling.take_throw(context, throw)

    def on_reader_status(
        self, context: Context, status: ReaderStatus, before: ReaderStatus | None
    ) -> None:
        rolling.take_status(context, status, before)


def _round_shown(context: Context) -> int:
    view = dice_view(context)
    return view.game.rounds + (not view.showing_result)


SCENES = DiceScenes()
