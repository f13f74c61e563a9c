"""Hi-Lo at the buttons: which scene comes next, and what is sounded and announced."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import ClassVar

from hilo_device.console.board import Board
from hilo_device.console.context import Context
from hilo_device.console.dialogs import Tell
from hilo_device.console.game_scenes import GameScenes
from hilo_device.console.options import dial_keys, setting_item
from hilo_device.console.scene import Go, Item, Scene
from hilo_device.console.scenes.pages import LessonPage, TotalsPage
from hilo_device.console.scenes.setup import Setup
from hilo_device.console.screens import Dial
from hilo_device.engine.moves import Move, Opened
from hilo_device.games.cards.bodies import horseshoe_of
from hilo_device.games.cards.commands import Bluffed, ChooseUnit
from hilo_device.games.cards.moves import Answered, CardsOpened, Conceded, Revealed
from hilo_device.games.cards.scenes import real_deck, setup, turn
from hilo_device.games.cards.scenes.result import Result
from hilo_device.games.cards.scenes.turn import Stuck
from hilo_device.games.cards.scenes.view import cards_view, totals
from hilo_device.games.cards.settings import CardSettings
from hilo_device.games.cards.table import FreshCard, nobody_drinks
from hilo_device.settings.model import Settings
from hilo_device.table.change import Command
from hilo_device.table.commands import Event
from hilo_device.table.seats import Seat
from hilo_device.words import lazy_text, say, say_n

_TRUTHS = {
    "higher": lazy_text("Nice try: it's higher"),
    "lower": lazy_text("Nice try: it's lower"),
    "right": lazy_text("Nice try: it's right"),
}


class CardScenes(GameScenes):
    kind = "cards"
    ranked_by = lazy_text("Lowest total wins")
    has_undo = True
    if_away = lazy_text("Skip 3 turns: you cannot win")
    few_players: ClassVar = {1: Dial("1", lazy_text("player, against two bots"))}
    owner_options = dial_keys("cards")

    def start_command(self, settings: Settings) -> Command:
        return setup.start_command(settings)

    def set_up(self, parent: Scene) -> Setup:
        return setup.CardSetup(parent, self)

    def lesson(self, context: Context) -> Sequence[LessonPage]:
        return setup.lesson(context)

    def demo(self, settings: Settings, bots: tuple[str, ...]) -> Opened:
        return CardsOpened(bots, bots[0], settings.of(CardSettings).rules, bots=bots)

    def seat_note(self, context: Context, seat: Seat) -> str:
        return say("points") if seat.id in context.view.on_points else ""

    def seat_commands(self, context: Context, seat: Seat) -> list[tuple[str, Command]]:
        if nobody_drinks(context.view, context.settings):
            return []
        if seat.id in context.view.on_points:
            return [(say("Play for sips"), ChooseUnit(seat.id, "sips"))]
        return [(say("Play for points"), ChooseUnit(seat.id, "points"))]

    def scene(self, context: Context, resuming: bool) -> Scene:
        view = cards_view(context)
        if resuming and view.showing_result:
            context.announce(say("The previous turn"))
            return Result(context)
        if view.game.over:
            return self.ending(context)
        if view.offering_to_stop:
            return Stuck(context)
        if view.game.awaits_guess:
            return turn.Guessing(context)
        return real_deck.RealAnswer(context) if view.real_deck else turn.Answering(context)

    def react(self, context: Context, event: Event | Move) -> Scene | None:
        view = cards_view(context)
        match event:
            case CardsOpened():
                context.sound("turn")
                if view.real_deck:
                    return real_deck.LayOutCards(context)
                context.announce(say("{name} deals", name=context.name(view.game.dealer)))
            case FreshCard():
                dealer = context.name(view.game.dealer)
                text = say("{dealer} shuffles the card back in, and draws another.", dealer=dealer)
                return Tell(context, Go.ON, say("A fresh card"), text, "cards")
            case Bluffed(truth):
                context.announce(say(_TRUTHS[truth]), "error")
            case Answered():
                context.sound("turn")
            case Revealed() if last := view.game.last:
                context.sound("pass" if last.deck_to else "hit" if last.hit else "miss")
                return Result(context, turning=3)
            case Conceded(mercy=False):
                context.sound("miss")
        return None

    def progress(self, context: Context) -> str:
        return say_n(
            "Hi-Lo, with {count} card left.",
            "Hi-Lo, with {count} cards left.",
            cards_view(context).game.to_play,
        )

    def totals(self, context: Context) -> Sequence[TotalsPage]:
        return totals(context)

    def late_menu_items(self, menu: Scene) -> list[Item]:
        game, coach = cards_view(menu.context).game, setting_item(menu, "cards.coach")
        if game.stuck and not game.guesses:
            return [Item(say("Dealer gives up"), partial(Stuck, menu.context)), coach]
        return [coach]

    def complete_board(self, context: Context, board: Board) -> Board:
        view = cards_view(context)
        sips = {player: count.sips for player, count in view.counts.items() if sum(count)}
        plain = view.all_on_points and not any(sips.values())
        body = replace(horseshoe_of(board), units=view.units, sips={} if plain else sips)
        return replace(board, body=body)


SCENES = CardScenes()
