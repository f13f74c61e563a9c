"""A turn of Hi-Lo: the guess, the answer, and the offer to a dealer who is stuck with the deck."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from hilo_device.console.board import Board
from hilo_device.console.context import Context
from hilo_device.console.dialogs import Menu, Tell, about
from hilo_device.console.scene import GameScene, Go, Item, Next, arrows, stepped
from hilo_device.console.screens import NO_KEYS, Poster, Screen
from hilo_device.games.cards.advice import coach_guess, hit_chance
from hilo_device.games.cards.bodies import HigherOrLower, Horseshoe, Piles
from hilo_device.games.cards.commands import Answer, Concede, Guess, PlayBot, PlayOn
from hilo_device.games.cards.scenes.view import cards_view, owed_text
from hilo_device.games.cards.settings import CardSettings
from hilo_device.games.cards.table import secrets_of
from hilo_device.table.commands import BOT
from hilo_device.texts.seats import rank_name, rank_sign, suit_of
from hilo_device.words import after_name, key, say

BOT_THINKS = 1.5
DEALER_HAS = 15  # seconds, after which the table answers
MEANT_TO_HOLD = 0.2  # seconds; a longer press of GUESS was a try at peeking, not an answer


class _CardInHand(GameScene):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        view = cards_view(context)
        self.game = view.game
        person_deals = view.game.dealer not in context.view.bots
        self.may_peek = person_deals and not view.real_deck and context.settings.can_peek

    def hidden_card(self) -> tuple[int, int] | None:
        card = secrets_of(self.context.table.view_of(self.game.dealer)).card
        return (card, suit_of(card, self.game.left[card - 1])) if card else None

    def peek_hint(self) -> str:
        context, labels = self.context, self.context.settings.labels
        button = labels.guess if context.settings.buttons.peek is None else labels.peek
        if context.pod_works:
            return say("Hold {button} to peek", button=button)
        return say("Hide screen, hold {button}", button=button)


class Guessing(_CardInHand):
    guarded = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        game = self.game
        self.ranks = game.possible
        self.at = self.ranks.index(game.middle)
        self.bot = game.guesser in context.view.bots
        self.timeout = BOT_THINKS if self.bot else None

    def screen(self) -> Screen:
        game, title, tag = self.game, after_name("guess the card"), self.context.tag
        if game.told:
            first = rank_sign(game.guesses[0])
            title = (
                after_name("higher than {first}", first=first)
                if game.told == "higher"
                else after_name("lower than {first}", first=first)
            )
        warning = say("Miss = you deal") if game.miss_takes_deck else ""
        best, chance = self._advice()
        piles = Piles(game, self._cursor(), self.ranks, warning, chance, best, tag(game.dealer))
        keys = NO_KEYS if self.bot else arrows(self.at, len(self.ranks), key("Guess"))
        return Screen(title, piles, keys, tag(game.guesser))

    def board(self) -> Board:
        game, name = self.game, self.context.name(self.game.guesser)
        headline = say("{name}: guess the card", name=name)
        if game.told == "higher":
            headline = say("{name}: higher than {rank}", name=name, rank=rank_sign(game.guesses[0]))
        elif game.told == "lower":
            headline = say("{name}: lower than {rank}", name=name, rank=rank_sign(game.guesses[0]))
        sentences = [say("Miss, and become the dealer!")] if game.miss_takes_deck else []
        best, chance = self._advice()
        if best:
            sentences.append(
                say("{rank}: {chance} chance.", rank=rank_name(self.ranks[self.at]), chance=chance)
            )
            rank = rank_name(best)
            sentences.append(
                say("Play safe: {rank}.", rank=rank)
                if game.miss_takes_deck
                else say("Best: {rank}.", rank=rank)
            )
        return Board(
            headline, " ".join(sentences), player=game.guesser, body=Horseshoe(self._cursor())
        )

    def on_arrow(self, step: int) -> Next:
        self.at = stepped(self.at, step, len(self.ranks))
        return None

    def on_select(self) -> Next:
        return self.send(Guess(self.ranks[self.at]))

    def on_timeout(self) -> Next:
        return self.send(PlayBot(), BOT)

    def menu_items(self) -> list[Item]:
        """With no PEEK button the dealer looks from the menu, as holding GUESS opens that."""
        if not self.may_peek or self.context.settings.buttons.peek is not None:
            return []
        note = say("Only for {name}, who deals", name=self.context.name(self.game.dealer))
        return [Item(say("Look at the card"), partial(Looking, self), note=note)]

    def _cursor(self) -> int | None:
        return None if self.bot else self.ranks[self.at]

    def _advice(self) -> tuple[int | None, str]:
        """The coach's best guess, and the chance of a hit from the cursor."""
        if self.bot or not self.context.settings.of(CardSettings).coach:
            return None, ""
        best = coach_guess(self.game)
        return best, f"{float(hit_chance(self.game, self.ranks[self.at])):.0%}"


class Looking(_CardInHand):
    """The dealer holds GUESS to see the card before a guess. A tap goes back to the guesser."""

    hold_peeks = True
    timeout = DEALER_HAS

    def __init__(self, guessing: Guessing) -> None:
        super().__init__(guessing.context)
        self.guessing, self.peeked = guessing, False

    def screen(self) -> Screen:
        keys = (key("Back"), key("Done") if self.peeked else key("Hold: peek"), "")
        poster = Poster("cards", "", self.peek_hint())
        return Screen(after_name("take a look"), poster, keys, self.context.tag(self.game.dealer))

    def board(self) -> Board:
        headline = say("{name} looks at the card", name=self.context.name(self.game.dealer))
        return Board(headline, self.peek_hint(), player=self.game.dealer)

    def on_peek(self) -> None:
        self.peeked = True

    def on_select(self) -> Next:
        if self.peeked:
            return self.guessing
        self.context.announce(say("Hold it longer to peek"))
        return None

    def on_arrow(self, step: int) -> Next:
        return self.guessing

    def on_back(self) -> Next:
        return self.guessing

    def on_timeout(self) -> Next:
        return self.guessing


class Answering(_CardInHand):
    """The dealer peeks at the card that the table drew, and says higher, lower or correct."""

    repeats = False

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.bot = self.game.dealer in context.view.bots
        # The table answers for a bot, and for a dealer with no private screen to peek at. In a
        # quick game it also answers for a dealer at the buttons, which saves two presses a card.
        at_buttons = self.game.dealer not in context.view.on_phones
        self.automatic = not self.may_peek or (self.game.rules.quick and at_buttons)
        self.timeout = BOT_THINKS if self.automatic else 1.0
        self.countdown = None if self.automatic else DEALER_HAS
        self.hold_peeks, self.peeked = not self.automatic, False

    @property
    def guess_is_for_peeking(self) -> bool:
        """With no PEEK button, GUESS is labelled Peek until the dealer has looked."""
        return self.context.settings.buttons.peek is None and not self.peeked

    def screen(self) -> Screen:
        context, hint = self.context, self.peek_hint()
        keys = (
            key("Lower"),
            key("Hold: peek") if self.guess_is_for_peeking else key("Correct"),
            key("Higher"),
        )
        if self.automatic:
            hint, keys = say("Looking at the card…"), NO_KEYS
        elif self.peeked:
            hint = say("Now give your answer")
        body = HigherOrLower(self.game.guesses[0], hint, self.countdown)
        return Screen(after_name("higher or lower?"), body, keys, context.tag(self.game.dealer))

    def board(self) -> Board:
        return replace(answer_board(self.context), countdown=self.countdown)

    def on_peek(self) -> None:
        self.peeked, self.countdown = True, DEALER_HAS

    def on_arrow(self, step: int) -> Next:
        return self.send(Answer("higher" if step > 0 else "lower"))

    def on_select(self) -> Next:
        context = self.context
        if self.peeked:
            return self.send(Answer("right"))
        if context.now - context.pressed_at >= MEANT_TO_HOLD:
            context.announce(say("Hold it longer to peek"))
            return None
        # A dealer who has not peeked cannot know the answer, so the table gives the true one.
        to = self.send(Answer(None))
        if told := cards_view(context).game.told:
            context.announce(
                say("The table says higher") if told == "higher" else say("The table says lower")
            )
        return to

    def on_timeout(self) -> Next:
        if self.countdown is None:
            return self.send(PlayBot(), BOT) if self.bot else self.send(Answer(None))
        if away_in := self.context.view.presence.countdowns.get(self.game.dealer):
            self.countdown = away_in  # wait once in full, rather than for 15 s on every turn
            return None
        self.countdown -= 1
        return None if self.countdown else self.send(Answer(None))


def answer_board(context: Context) -> Board:
    game = cards_view(context).game
    detail = say(
        "{name} says {rank}.", name=context.name(game.guesser), rank=rank_name(game.guesses[-1])
    )
    return Board(
        say("{name}: higher or lower?", name=context.name(game.dealer)), detail, player=game.dealer
    )


class Stuck(GameScene, Menu):
    """No guesser can miss any more, so the dealer can never pass the deck: offer to stop."""

    guarded = True

    def __init__(self, context: Context) -> None:
        super().__init__(context, Go.ON)
        self.game = game = cards_view(context).game
        self.title = about(
            context, game.dealer, after_name("is stuck"), say("{name} is stuck with the deck")
        )

    def items(self) -> Sequence[Item]:
        game, mercy = self.game, partial(self.send, Concede(mercy=True))
        return [
            Item(say("Play on"), partial(self.send, PlayOn()), note=say("No guesser can miss now")),
            Item(
                say("Show the rest"),
                self._give_up,
                str(game.deck_sum),
                say("The dealer owes their sum"),
            ),
            Item(say("Mercy"), mercy, note=say("End now. Nobody owes more")),
        ]

    def _give_up(self) -> Next:
        game = self.game
        if not self.context.send(Concede(mercy=False)):
            return None
        cards = [rank_sign(rank) for rank in game.unseen]
        dealer, owed = self.context.name(game.dealer), owed_text(cards_view(self.context).owed)
        text = say(
            "{cards}. {dealer} owes {owed}.", cards=" ".join(cards), dealer=dealer, owed=owed
        )
        return Tell(self.context, Go.ON, say("The cards left"), text, "cards")
