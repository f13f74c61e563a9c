"""The commands of Hi-Lo."""

from typing import Literal

from hilo_device.engine.moves import Undone
from hilo_device.engine.rules import IllegalMove
from hilo_device.games.cards.advice import bot_guess
from hilo_device.games.cards.moves import (
    Answered,
    AnsweredAloud,
    Called,
    Conceded,
    Deck,
    Guessed,
    Recounted,
    Revealed,
)
from hilo_device.games.cards.rules import CardRules, true_answer
from hilo_device.games.cards.settings import CardSettings
from hilo_device.games.cards.table import FreshCard, card_play, moves_this_turn, opening
from hilo_device.table import authority, people
from hilo_device.table.change import Change, Command
from hilo_device.table.commands import BaseReason, Event, Reason, Refusal, Role, require
from hilo_device.table.ending import seats_in_lobby, start
from hilo_device.table.notes import Unit
from hilo_device.table.phones import gathered
from hilo_device.words import lazy_text

Said = Literal["higher", "lower", "right"]


class CardReason(BaseReason):
    NO_SUCH_CARD = lazy_text("No such card is left")


class Bluffed(Event):
    """The dealer gave a false answer, and the true one counted."""

    truth: Said


class StartCards(Command):
    """Start Hi-Lo. A field left as None comes from the settings, but the dealer is drawn."""

    dealer: str | None = None
    rules: CardRules | None = None
    deck: Deck | None = None
    unit: Unit | None = None

    def apply(self, change: Change) -> None:
        seats, usual = seats_in_lobby(change, "cards"), change.state.settings.of(CardSettings)
        change.note(unit="points" if usual.lock_points else self.unit or usual.unit)
        rules, deck = self.rules or usual.rules, self.deck or usual.deck
        start(change, opening(change, seats, self.dealer, rules, deck), seats)


class ChooseUnit(Command):
    seat: str
    unit: Unit

    def apply(self, change: Change) -> None:
        seats = gathered(change.state)  # between games too, when a phone's menu offers this
        seat = next((seat for seat in seats if seat.id == self.seat), None)
        if seat is None:
            raise Refusal(Reason.NO_SUCH_SEAT)
        require(change.actor.seat in (None, seat.id) and not seat.bot, Reason.NOT_YOUR_SEAT)
        others = change.state.notes.points - {self.seat}
        change.note(points=others | {self.seat} if self.unit == "points" else others)
        people.remember(change, seats)


class Guess(Command):
    rank: int

    def apply(self, change: Change) -> None:
        game = card_play(change.state).game
        change.require_seat(game.guesser)
        require(game.awaits_guess, Reason.NOT_NOW)
        change.make(Guessed(self.rank))


class Answer(Command):
    """The dealer's answer to the first guess. With the table's deck, the true one counts.

    None leaves it to the table, for a dealer who is too slow.
    """

    said: Said | None

    def apply(self, change: Change) -> None:
        play = card_play(change.state)
        change.require_seat(play.game.dealer)
        require(len(play.game.guesses) == 1 and not play.game.told, Reason.NOT_NOW)
        if not play.real_deck:
            _answer_truly(change, self.said)
        elif self.said == "right":
            change.make(Revealed(play.game.guesses[0]))
        elif self.said is None:
            raise Refusal(Reason.AGAINST_THE_RULES)
        else:
            try:
                change.make(Answered(self.said))
            except IllegalMove:
                raise Refusal(CardReason.NO_SUCH_CARD) from None


class AnswerAloud(Command):
    """With a real deck: the dealer has answered a guess, and has yet to name the card."""

    def apply(self, change: Change) -> None:
        _require_real_dealer(change)
        play = card_play(change.state)
        require(not play.game.awaits_guess and not play.game.over, Reason.NOT_NOW)
        if not play.guess_was_answered:
            change.make(AnsweredAloud())


class CallCard(Command):
    """Name the hidden card in secret, for a side score. Nobody drinks for it."""

    roles = (Role.SEAT,)

    rank: int

    def apply(self, change: Change) -> None:
        play, seat = card_play(change.state), change.actor.seat
        assert seat
        require(not play.guess_was_answered, Reason.TOO_LATE)
        if play.calls.get(seat) != self.rank:
            change.make(Called(seat, self.rank))


class PlayBot(Command):
    """A bot guesses or answers. The sender chooses only when."""

    roles = (Role.BOT,)

    def apply(self, change: Change) -> None:
        play = card_play(change.state)
        game = play.game
        require(not game.over, Reason.NOT_NOW)
        require((game.guesser if game.awaits_guess else game.dealer) in play.bots, Reason.NOT_NOW)
        if game.awaits_guess:
            change.make(Guessed(bot_guess(game, change.randrange)))
        else:
            _answer_truly(change, None)


class ShowCard(Command):
    """The dealer names the real card."""

    card: int

    def apply(self, change: Change) -> None:
        _require_real_dealer(change)
        change.make(Revealed(self.card))


class RestartTurn(Command):
    """With a real deck: an answer was wrong, so the card goes back and another is drawn."""

    def apply(self, change: Change) -> None:
        _require_real_dealer(change)
        play = card_play(change.state)
        require(play.game.guesses, Reason.NOT_NOW)
        change.make(Undone(moves_this_turn(play), recorded=True))
        change.events.append(FreshCard())


class Recount(Command):
    """With a real deck: an earlier card was entered as `found`, but was really `missing`."""

    found: int
    missing: int

    def apply(self, change: Change) -> None:
        _require_real_dealer(change)
        change.make(Recounted(self.found, self.missing))
        change.events.append(FreshCard())


class PlayOn(Command):
    """A dealer who can only lose from here turns down the offer to stop."""

    def apply(self, change: Change) -> None:
        game = card_play(change.state).game
        require(game.stuck, Reason.NOT_NOW)
        _require_dealer_or_bot(change)
        change.update(game_memory=game.dealer)  # so that this dealer is not asked again


class Concede(Command):
    """A dealer who can only lose stops, and owes the sum of the cards left, unless spared."""

    mercy: bool

    def apply(self, change: Change) -> None:
        _require_dealer_or_bot(change)
        if change.actor.seat != card_play(change.state).game.dealer:
            authority.require_no_newcomer(change)
        change.make(Conceded(self.mercy))


def _answer_truly(change: Change, said: Said | None) -> None:
    play = card_play(change.state)
    assert play.hidden
    told = true_answer(play.game.guesses[0], play.hidden)
    if said not in (None, told or "right"):
        change.events.append(Bluffed(told or "right"))
    change.make(Answered(told) if told else Revealed(play.hidden))


def _require_real_dealer(change: Change) -> None:
    play = card_play(change.state)
    require(play.real_deck, Reason.AGAINST_THE_RULES)
    change.require_seat(play.game.dealer)


def _require_dealer_or_bot(change: Change) -> None:
    """Only the dealer may send this, unless the dealer is a bot: then anyone may."""
    play = card_play(change.state)
    if play.game.dealer not in play.bots:
        change.require_seat(play.game.dealer)
