"""Everyone's bets before the lock, and choosing one seat to change its own."""

from collections.abc import Callable
from functools import partial

from hilo_device.console.board import Board
from hilo_device.console.context import Context
from hilo_device.console.dialogs import Choices
from hilo_device.console.scene import GameScene, Item, Next, Scene
from hilo_device.console.screens import Poster, Screen, Tally, tagged, translated
from hilo_device.games.dice.commands import GoRound, Lock, SetDone
from hilo_device.games.dice.rules import DiceGame
from hilo_device.games.dice.scenes.betting import ChooseSpot
from hilo_device.games.dice.scenes.view import dice_view, listed
from hilo_device.table.change import Command
from hilo_device.table.seats import Seat
from hilo_device.words import key, lazy_text, say

DEMO_PAUSE = 2.5  # seconds after which attract mode goes on without a press


def choose_seat(parent: Scene, reopen: Callable[[str], Command]) -> Next:
    """One seat bets again, and the others are not asked."""
    context = parent.context

    def change(player: str) -> Next:
        to = parent.send(reopen(player))
        view = dice_view(context)
        return ChooseSpot(context, player) if to and not view.game.broke(player) else to

    people = _people_who_bet(context)
    if not people:
        return None
    if len(people) == 1:
        return change(people[0].id)
    items = [Item(tagged(seat), partial(change, seat.id)) for seat in people]
    return Choices(parent, say("Whose bets change?"), items)


def change_key(context: Context, label: str) -> str:
    """The label for `choose_seat`: none when the only person has the bank."""
    return label if _people_who_bet(context) else ""


def _people_who_bet(context: Context) -> list[Seat]:
    bettors = dice_view(context).game.bettors
    return [seat for seat in context.view.seats if seat.id in bettors and not seat.bot]


class AllBetsIn(GameScene):
    guarded = True
    repeats = False
    ON_THE_MAT = Poster("chips", lazy_text("Bets"), lazy_text("Put your chips on the mat."))

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.timeout = DEMO_PAUSE if context.demo else None

    @property
    def stale(self) -> bool:
        return super().stale or bool(dice_view(self.context).waiting_for)

    def screen(self) -> Screen:
        game = dice_view(self.context).game
        if not game.players:
            return Screen(say("Bets are open"), translated(self.ON_THE_MAT), ("", key("Lock"), ""))
        rows = tuple((self.context.tag(p), _bets_of(game, p)) for p in game.players)
        title = say("All bets in?") if game.bets else say("No bets yet")
        select = key("Lock") if dice_view(self.context).may_lock else key("Bet")
        return Screen(title, Tally(rows), (change_key(self.context, key("Change")), select, ""))

    def board(self) -> Board:
        game = dice_view(self.context).game
        if not game.players:
            return Board(say("Bets are open"), say(self.ON_THE_MAT.text))
        return Board(say("All bets in?") if game.bets else say("No bets yet"))

    def on_arrow(self, step: int) -> Next:
        return choose_seat(self, lambda player: SetDone(player, False))

    def on_select(self) -> Next:
        return self.send(Lock() if dice_view(self.context).may_lock else GoRound())

    def on_timeout(self) -> Next:
        return self.on_select()


class PhonesBetting(GameScene):
    """Waiting for players on phones. The buttons can bet for one of them, or lock the bets."""

    guarded = True
    repeats = False

    @property
    def stale(self) -> bool:
        context = self.context
        return super().stale or not dice_view(context).waiting_for or bool(at_the_buttons(context))

    def screen(self) -> Screen:
        view, tag = dice_view(self.context), self.context.tag
        game, waiting = view.game, view.waiting_for
        so_far = {player: say("{stake} so far", stake=game.staked(player)) for player in waiting}
        rows = tuple((tag(p), so_far.get(p) or _bets_of(game, p)) for p in game.players)
        return Screen(
            say("Phones are betting"),
            Tally(rows),
            (key("Bet here"), key("Lock") * view.may_lock, ""),
        )

    def board(self) -> Board:
        names = ", ".join(map(self.context.name, dice_view(self.context).waiting_for))
        return Board(say("Place your bets"), say("Waiting for {names}.", names=names))

    def on_arrow(self, step: int) -> Next:
        return choose_seat(self, lambda player: SetDone(player, False))

    def on_select(self) -> Next:
        return self.send(Lock())


def at_the_buttons(context: Context) -> list[str]:
    """Those who have yet to bet, and have no phone to do it with."""
    return [p for p in dice_view(context).waiting_for if p not in context.view.on_phones]


def _bets_of(game: DiceGame, player: str) -> str:
    if player == game.banker:
        return say("Bank")
    if player not in game.bets:
        return "-"
    bets = listed(game.bets[player])
    return bets[0] if len(game.players) <= 4 and len(bets) == 1 else str(game.staked(player))
