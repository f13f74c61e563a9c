"""Before a game of Hi-Lo-In: its set-up, and the lesson on how to play."""

from collections.abc import Sequence
from dataclasses import replace

from hilo_device.console.board import Board
from hilo_device.console.context import Context
from hilo_device.console.scene import Item
from hilo_device.console.scenes.pages import LessonPage, undo_page_words
from hilo_device.console.scenes.setup import Setup
from hilo_device.console.screens import Faces, Poster
from hilo_device.games.dice.advice import allows_sure_win
from hilo_device.games.dice.bodies import Paid
from hilo_device.games.dice.rules import DiceGame
from hilo_device.games.dice.scenes.view import roll_of, two_of_three
from hilo_device.games.dice.settings import DiceSettings
from hilo_device.games.dice.spots import payout_text
from hilo_device.words import say, say_n


class DiceSetup(Setup):
    def items(self) -> Sequence[Item]:
        ties = ["dice.ties"] if self.settings.of(DiceSettings).form == "casino" else []
        published = replace(self.settings.of(DiceSettings).rules, sure_wins=True)
        seated = bool(self.context.view.seats)
        sure_wins = ["dice.sure_wins"] if seated and allows_sure_win(published) else []
        return [
            Item(say("Start"), self.start, note=self.names or say("With real chips")),
            *([self.seats_item()] if seated else []),
            *self.option_items("dice.form", *ties, "dice.paytable"),
            *(self._match_items() if seated else []),
            *self.option_items(*sure_wins),
            *self.last_items(),
        ]

    def _match_items(self) -> list[Item]:
        """If whole laps make the match longer than the rounds chosen, both items say so."""
        items = self.option_items("dice.rounds", "dice.bank")
        rules, seats = self.settings.of(DiceSettings).rules, len(self.context.view.seats)
        if rules.bank == "players" and rules.rounds and (extra := -rules.rounds % seats):
            note = say_n(
                "{count} round: all bank equally",
                "{count} rounds: all bank equally",
                rules.rounds + extra,
            )
            return [item._replace(note=note) for item in items]
        return items


def lesson(context: Context) -> list[LessonPage]:
    rules = context.settings.of(DiceSettings).rules
    game = DiceGame.start({}, replace(rules, bank="table"))

    def plain(title: str, text: str) -> LessonPage:
        return LessonPage(title, Poster("dice", "", text), Board(title, text, game=game))

    def roll(
        title: str, word: str, faces: Faces, row: tuple[str, str], sentence: str
    ) -> LessonPage:
        board = Board(title, sentence, game=game.settle(roll_of(faces)), result=True)
        return LessonPage(title, Paid(faces, word, (row,)), board)

    def win(title: str, word: str, faces: Faces, spot: str) -> LessonPage:
        pays = payout_text(rules.pays(spot))
        return roll(title, word, faces, (say("It pays"), pays), say("It pays {pays}.", pays=pays))

    if rules.ties == "ride":
        tie = (say("Main bets"), say("ride")), say("Main bets ride.")
    else:
        tie = (say("Main bets"), say("go back")), say("Main bets go back.")
    if rules.paytable == "printed" and not rules.payouts:
        advice = say("The original payouts favour you. Hi and Lo are the best bets.")
    else:
        advice = say("Each spot shows its payout and chance before you bet.")
    banking = say("Each in turn throws, pays and collects, and does not bet.")
    return [
        plain("Hi-Lo-In", say("Two white dice and one red. Bet on where the red one lands.")),
        win(say("Red above both whites"), say("Hi!"), (2, 4, 6), "hi"),
        win(say("Red below both whites"), say("Lo!"), (3, 5, 1), "lo"),
        win(say("Red between the whites"), say("In!"), (1, 5, 3), "in"),
        roll(say("Red matches a white"), say("Tie"), (2, 4, 4), *tie),
        plain(
            say("What 3:1 means"),
            say("You win three chips for each one you bet, and keep your bet."),
        ),
        *([plain(*two_of_three())] if rules.two_of_three else []),
        plain(
            say("Side bets"),
            say("The Casino Game has 16 more spots, open once you have a main bet."),
        ),
        *([plain(say("Players bank in turn"), banking)] if rules.bank == "players" else []),
        plain(say("A tip"), advice),
        plain(*undo_page_words(context)),
    ]
