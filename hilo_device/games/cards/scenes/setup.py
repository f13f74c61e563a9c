"""Before a game of Hi-Lo: its set-up, and the lesson on how to play."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from hilo_device.console.board import Board
from hilo_device.console.context import Context
from hilo_device.console.dialogs import Pick
from hilo_device.console.scene import Item, Next, Scene
from hilo_device.console.scenes.pages import LessonPage, undo_page_words
from hilo_device.console.scenes.setup import Setup
from hilo_device.console.screens import Dial, Poster
from hilo_device.games.cards.bodies import HigherOrLower, Horseshoe, Piles, Reveal
from hilo_device.games.cards.commands import StartCards
from hilo_device.games.cards.rules import CardGame, CardRules
from hilo_device.games.cards.scenes.view import owed_text
from hilo_device.games.cards.settings import CardSettings
from hilo_device.games.cards.table import Count, nobody_drinks
from hilo_device.settings.model import Settings
from hilo_device.settings.overrides import with_value
from hilo_device.words import after_name, say, say_as, say_n

if TYPE_CHECKING:
    from hilo_device.console.game_scenes import GameScenes


class CardSetup(Setup):
    dealer: str | None = None

    def __init__(self, parent: Scene, game: "GameScenes") -> None:
        super().__init__(parent, game)
        self.at = 1  # on Start, with the game of the other length just above it

    def items(self) -> Sequence[Item]:
        view = self.context.view
        if all(seat.id != self.dealer for seat in view.seats):
            self.dealer = None
        return [
            self._other_length(),
            Item(say("Start"), self.start, self._cards(self._rules), self.names),
            self.seats_item(),
            *self.option_items(
                *([] if self.settings.of(CardSettings).lock_points else ["cards.unit"])
            ),
            *self.option_items(*([] if view.bots else ["cards.deck"])),
            Item(say("Dealer"), self._pick_dealer, self._name(self.dealer), say("Who deals first")),
            *self.option_items("cards.preset"),
            *self.last_items(),
        ]

    @property
    def _rules(self) -> CardRules:
        return self.settings.of(CardSettings).rules

    @staticmethod
    def _cards(rules: CardRules) -> str:
        return say_n("{count} card", "{count} cards", rules.cards)

    def _other_length(self) -> Item:
        """Starts the quick game, or the whole one where the quick game is the usual."""
        rules = replace(self._rules, quick=not self._rules.quick)
        command = start_command(with_value(self.settings, "cards.quick", rules.quick), self.dealer)
        label = say("Quick game") if rules.quick else say("Whole game")
        return Item(label, lambda: self.send(command), self._cards(rules), self.names)

    def _pick_dealer(self) -> Next:
        seats = [None, *(seat.id for seat in self.context.view.seats)]

        def picked(at: int) -> Next:
            self.dealer = seats[at]
            return None

        dials = [Dial(self._name(seat)) for seat in seats]
        return Pick(self, say("Who deals first?"), dials, seats.index(self.dealer), picked)

    def _name(self, player: str | None) -> str:
        return self.context.tag(player) if player else say("random")

    def start(self) -> Next:
        return self.send(start_command(self.settings, self.dealer))


def start_command(settings: Settings, dealer: str | None = None) -> StartCards:
    """With no `dealer`, the table picks one at random."""
    return StartCards(
        dealer,
        settings.of(CardSettings).rules,
        settings.of(CardSettings).deck,
        settings.of(CardSettings).unit,
    )


def lesson(context: Context) -> list[LessonPage]:
    start = CardGame.start(
        (say("Dealer"), say("Guesser"), say_as("a player", "Next")), say("Dealer")
    )
    asked = start.guess(7)
    told = asked.answer("higher")
    hit, miss = start.play_turn(9, (7, 9)), start.play_turn(9, (7, 13))
    later = miss.play_turn(9, (9,)).play_turn(4, (7, 4)).play_turn(9, (9,))

    def plain(title: str, text: str, game: CardGame = later) -> LessonPage:
        return LessonPage(title, Poster("cards", "", text), Board(title, text, game=game))

    def guess(title: str, text: str, game: CardGame) -> LessonPage:
        board = Board(title, text, game=game, body=Horseshoe(game.middle))
        return LessonPage(title, Piles(game, game.middle, game.possible), board)

    def answer(title: str, text: str) -> LessonPage:
        return LessonPage(
            title, HigherOrLower(7, say("Higher or lower?")), Board(title, text, game=asked)
        )

    def result(title: str, verdict: str, text: str, game: CardGame) -> LessonPage:
        turn = game.last
        assert turn
        owed = (
            Count(0, turn.owed)
            if nobody_drinks(context.view, context.settings)
            else Count(turn.owed, 0)
        )
        body = Reveal(turn.card, 0, verdict, turn.loser, after_name("owes"), owed_text(owed))
        return LessonPage(title, body, Board(title, text, game=game, result=True))

    looking = (
        say("Before the guess, the dealer may look at the card from the menu.")
        if context.settings.buttons.peek is None
        else say(
            "Before the guess, the dealer may hold {button} to look.",
            button=context.settings.labels.peek,
        )
    )
    sips = plain(
        say("A sip is 1 oz of beer"),
        say("About 150 sips in all, or 12 beers. A quick game is about 40."),
    )
    return [
        plain(
            "Hi-Lo",
            say("The dealer hides a card. You get two guesses. Ace is 1, King is 13."),
            start,
        ),
        guess(say("Guess near the middle"), say("Seven rules out half the cards."), start),
        answer(
            say("The dealer peeks, answers"),
            say("The dealer holds a button to peek, and answers truly."),
        ),
        guess(say("Higher! Guess again"), say("Only Eight to King are left."), told),
        result(
            say("Right: the dealer owes"),
            say("Nine: a hit!"),
            say("The dealer owes nine for a Nine."),
            hit,
        ),
        result(
            say("Miss: owe the difference"),
            say("Nine, not King"),
            say("From King to Nine is four."),
            miss,
        ),
        plain(
            say("Two misses in a row"),
            say("The second player to miss becomes the dealer."),
        ),
        plain(say("Look, then bluff"), looking),
        *([] if nobody_drinks(context.view, context.settings) else [sips]),
        plain(say("Who wins?"), say("Whoever owes least when the last card is shown.")),
        plain(*undo_page_words(context)),
    ]
