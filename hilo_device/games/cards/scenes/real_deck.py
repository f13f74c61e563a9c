"""Hi-Lo with real cards: the table does not know the card, so the dealer tells it."""

from collections.abc import Callable, Sequence
from functools import partial

from hilo_device.console.board import Board
from hilo_device.console.dialogs import Ask, Menu, Tell, Title, about
from hilo_device.console.scene import GameScene, Go, Item, Nested, Next, Scene, arrows, stepped
from hilo_device.console.screens import Poster, Screen
from hilo_device.games.cards import rules
from hilo_device.games.cards.bodies import HigherOrLower, Horseshoe, Piles
from hilo_device.games.cards.commands import Answer, AnswerAloud, Recount, RestartTurn, ShowCard
from hilo_device.games.cards.rules import RANKS, true_answer
from hilo_device.games.cards.scenes.turn import answer_board
from hilo_device.games.cards.scenes.view import cards_view
from hilo_device.texts.seats import rank_name
from hilo_device.words import after_name, key, say

NONE_OF_THESE = 0


class LayOutCards(GameScene):
    """Before the first turn: how to lay the real cards out."""

    guarded = True

    def screen(self) -> Screen:
        game = cards_view(self.context).game
        title = say("Shuffle all 52 cards") if game.rules.full_deck else say("Lay out Ace to King")
        return Screen(title, Piles(game, None, game.open_ranks), ("", key("Done"), ""))

    def board(self) -> Board:
        if cards_view(self.context).game.rules.full_deck:
            return Board(say("Shuffle all 52 cards"), say("The piles grow in a horseshoe."))
        return Board(say("Lay out Ace to King"), say("Face up, Ace to King. Shuffle the rest."))

    def on_select(self) -> Next:
        dealer = self.context.name(cards_view(self.context).game.dealer)
        text = say(
            "{dealer} shuffles the deck, and draws a card that nobody else sees.", dealer=dealer
        )
        return Tell(self.context, Go.ON, say("First dealer"), text, "cards")


class RealAnswer(GameScene):
    """After either guess, the dealer says higher, lower or right."""

    repeats = False

    def screen(self) -> Screen:
        game = cards_view(self.context).game
        body = HigherOrLower(game.guesses[-1], say("Look at your card"))
        keys = (key("Lower"), key("Correct"), key("Higher"))
        return Screen(after_name("higher or lower?"), body, keys, self.context.tag(game.dealer))

    def board(self) -> Board:
        return answer_board(self.context)

    def on_arrow(self, step: int) -> Next:
        game = cards_view(self.context).game
        told: rules.Told = "higher" if step > 0 else "lower"
        ranks = [rank for rank in game.possible if true_answer(game.guesses[-1], rank) == told]
        if ranks and len(game.guesses) == 1:
            return self.send(Answer(told))
        self.context.send(AnswerAloud())
        if not ranks:
            return NoSuchCard(self)
        return ChooseRank(
            self,
            about(
                self.context,
                game.dealer,
                after_name("which card is it?"),
                say("{name}, which card is it?"),
            ),
            (*ranks, NONE_OF_THESE),
            lambda rank: self.send(ShowCard(rank)) if rank else NoSuchCard(self),
            at=0 if told == "higher" else len(ranks) - 1,
        )

    def on_select(self) -> Next:
        game = cards_view(self.context).game
        guess = game.guesses[-1]
        self.context.send(AnswerAloud())
        title = about(
            self.context,
            game.dealer,
            after_name("is it really?"),
            say("{name}, is it really that card?"),
        )
        asked = say("{rank}?", rank=rank_name(guess))
        poster = Poster("cards", asked, say("Show the card to the table."))
        return Ask(self.context, self, title, poster, lambda: self.send(ShowCard(guess)))


class ChooseRank(Nested):
    guarded = True

    def __init__(
        self,
        parent: Scene,
        title: Title,
        ranks: Sequence[int],
        chosen: Callable[[int], Next],
        at: int = 0,
    ) -> None:
        super().__init__(parent.context, parent)
        self.title, self.ranks, self.chosen, self.at = title, tuple(ranks), chosen, at

    def screen(self) -> Screen:
        game, rank = cards_view(self.context).game, self.ranks[self.at]
        piles = Piles(game, rank, self.ranks, "" if rank else say("None of these"))
        return Screen(
            self.title.text, piles, arrows(self.at, len(self.ranks), key("OK")), self.title.who
        )

    def board(self) -> Board:
        return Board(
            self.title.headline,
            player=self.title.player,
            body=Horseshoe(self.ranks[self.at] or None),
        )

    def on_arrow(self, step: int) -> Next:
        self.at = stepped(self.at, step, len(self.ranks))
        return None

    def on_select(self) -> Next:
        return self.chosen(self.ranks[self.at])


class NoSuchCard(Menu):
    """The dealer holds a card that the table thinks impossible."""

    guarded = True

    def __init__(self, parent: Scene) -> None:
        super().__init__(parent.context, parent)
        self.game = game = cards_view(self.context).game
        self.ask = partial(about, self.context, game.dealer)
        self.title = self.ask(after_name("no such card left"), say("{name}, no such card is left"))
        self.played = [
            rank
            for rank in RANKS
            if game.left[rank - 1] < game.rules.per_rank and game.open_ranks != (rank,)
        ]

    def items(self) -> Sequence[Item]:
        items = [
            Item(say("Answer again"), self.on_back, note=say("I pressed the wrong button")),
            Item(
                say("Start the turn again"), self._restart, note=say("An earlier answer was wrong")
            ),
        ]
        if self.played:
            items.append(
                Item(say("Fix the piles"), self._ask_found, note=say("A card was entered wrongly"))
            )
        return items

    def _restart(self) -> Next:
        return self.send(RestartTurn())

    def _ask_found(self) -> Next:
        closed = next(
            (at for at, rank in enumerate(self.played) if not self.game.left[rank - 1]), 0
        )
        title = self.ask(
            after_name("card in your hand?"), say("{name}, which card is in your hand?")
        )
        return ChooseRank(self, title, self.played, self._ask_missing, closed)

    def _ask_missing(self, found: int) -> Next:
        others = [rank for rank in self.game.open_ranks if rank != found]
        title = self.ask(
            after_name("pile with 1 more?"), say("{name}, which pile has one card more?")
        )
        return ChooseRank(self, title, others, lambda rank: self.send(Recount(found, rank)))
