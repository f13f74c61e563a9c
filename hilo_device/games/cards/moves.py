"""Hi-Lo's stored moves, and the play that applies them and holds the hidden card."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from random import SystemRandom
from typing import Literal, NamedTuple, Self

from hilo_device.engine.feats import Feat, Feats
from hilo_device.engine.moves import Closed, Joined, Left, Move, Opened
from hilo_device.engine.play import GameLog, Play, open_play
from hilo_device.engine.rules import IllegalMove, changed
from hilo_device.games.cards.rules import CardGame, CardRules, Told, Turn, true_answer
from hilo_device.words import lazy_text, say, say_n

Deck = Literal["virtual", "real"]


class CardsOpened(Opened):
    players: tuple[str, ...]
    dealer: str
    rules: CardRules
    deck: Deck = "virtual"
    bots: tuple[str, ...] = ()


class Dealt(Move):
    """The table dealt the hidden card. A second deal before any guess replaces the first."""

    secret = True

    card: int


class Guessed(Move):
    rank: int


class Answered(Move):
    told: Told


class Revealed(Move):
    card: int


class PassedOver(Move):
    """Play went on without the guesser, or the real deck went on without its dealer."""

    player: str


class Recounted(Move):
    """With a real deck: an earlier card was entered as `found`, but was really `missing`."""

    found: int
    missing: int


class Conceded(Move):
    """A dealer whom no guesser can miss against ended the game. With mercy, it cost nothing."""

    mercy: bool


class AnsweredAloud(Move):
    """With a real deck: the dealer gave an answer that changes no count, such as the second."""

    lasting = True


class Called(Move):
    """Someone who is neither dealing nor guessing names the card in secret, for a side score."""

    secret = lasting = True

    player: str
    rank: int


class SipLimit(Move):
    """From here, this game counts at most `most` sips for the player on this night; then points."""

    lasting = True

    player: str
    most: int | None  # 0 for a seat on points; None with no cap
    night: int
    earlier: int = 0  # in a game begun in format 1: the sips that it had counted by then


class CardFeat(Feat):
    HIT_RUN = (
        "hit-run",
        lazy_text("Hot streak"),
        lambda n: say_n("{count} hit in a row", "{count} hits in a row", n),
        2,
    )
    FIRST_GUESSES = (
        "first-guesses",
        lazy_text("Mind reader"),
        lambda n: say_n("{count} first-guess hit", "{count} first-guess hits", n),
        1,
    )
    HITS = (
        "hits",
        lazy_text("Sharp eye"),
        lambda n: say_n("{count} hit in a game", "{count} hits in a game", n),
        2,
    )
    NEAR_MISSES = (
        "near-misses",
        lazy_text("So close"),
        lambda n: say_n("{count} miss by one", "{count} misses by one", n),
        2,
    )
    CALLS = (
        "calls",
        lazy_text("Good call"),
        lambda n: say_n("{count} right call", "{count} right calls", n),
        1,
    )
    # These two are the house records, and come only from each player's opening turns.
    LONG_ODDS = (
        "long-odds",
        lazy_text("Against the odds"),
        # Translators: how unlikely a player's run of hits was.
        lambda n: say("A 1 in {score} chance", score=n),
        10,
    )
    OPENING_HITS = (
        "opening-hits",
        lazy_text("Flying start"),
        lambda n: say("{score} hits in the first 4", score=n),
        2,
    )


OPENING_TURNS = 4  # about what each of eight players gets, so a small group has no more tries


class Opening(NamedTuple):
    """How a player's first turns have gone."""

    turns: int = 0
    odds: Fraction = Fraction(1)  # against their present run of hits


NO_NIGHT = -1  # stands in for the night of sips that were counted before any `SipLimit`


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class CardPlay(Play):
    kind = "cards"
    KEPT_BY_UNDO = (*Play.KEPT_BY_UNDO, "numbered", "exposed", "limits", "calls")

    game: CardGame
    opened: CardsOpened
    hidden: int | None = None
    dealt_to: str | None = None
    # Each deal and guess gets the next number, and undo rewinds neither the numbering nor
    # `exposed`. So the table still knows, after an undo, which cards players have learnt about.
    numbered: int = 0
    deal_number: int = 0
    guess_number: int = 0
    exposed: frozenset[int] = frozenset()  # numbers of deals and guesses that got an answer
    limits: Mapping[str, SipLimit] = field(default_factory=dict)
    counted: Mapping[tuple[str, int], int] = field(default_factory=dict)  # sips by player and night
    calls: Mapping[str, int] = field(default_factory=dict)  # secret calls on the hidden card
    last_calls: Mapping[str, int] = field(default_factory=dict)  # on the card last revealed
    openings: Mapping[str, Opening] = field(default_factory=dict)

    @classmethod
    def open(cls, move: CardsOpened) -> Self:
        game = CardGame.start(move.players, move.dealer, move.rules)
        return cls(opened=move, game=game, move=move, bots=frozenset(move.bots))

    @property
    def real_deck(self) -> bool:
        return self.opened.deck == "real"

    @property
    def card_is_secret(self) -> bool:
        """There is a hidden card, and nobody but the present dealer can know anything of it."""
        held = self.hidden is not None and self.dealt_to == self.game.dealer
        return held and self.deal_number not in self.exposed

    @property
    def guess_was_answered(self) -> bool:
        return bool(self.game.guesses) and self.guess_number in self.exposed

    def sips(self, player: str) -> int:
        """How much of the player's count is sips. The rest is points."""
        by_night = {night: n for (name, night), n in self.counted.items() if name == player}
        limit = self.limits.get(player)
        earlier = min(by_night.pop(NO_NIGHT, 0), limit.earlier if limit else 0)
        return earlier + sum(by_night.values())

    def sips_of(self, player: str, owed: int) -> int:
        """How much of `owed` would be sips, if the player lost that now."""
        limit = self.limits.get(player)
        if limit is None or limit.most is None:
            return owed
        return max(0, min(owed, limit.most - self.counted.get((player, limit.night), 0)))

    def _apply(self, move: Move) -> Self:
        game, number = self.game, self.numbered + 1
        match move:
            case SipLimit(player):
                return changed(self, limits={**self.limits, player: move})
            case Called(player, rank):
                game.check_call(player, rank)
                return changed(self, calls={**self.calls, player: rank})
            case AnsweredAloud():
                return self._expose()
            case Dealt(card):
                if game.guesses or game.over or card not in game.possible:
                    raise IllegalMove("that card cannot be dealt now")
                dealt = self._then(move, game, hidden=card, dealt_to=game.dealer, calls={})
                return changed(dealt, numbered=number, deal_number=number)
            case Guessed(rank):
                return self._then(move, game.guess(rank), numbered=number, guess_number=number)
            case Answered(told):
                answered = game.answer(told)
                if self.hidden and true_answer(game.guesses[0], self.hidden) != told:
                    raise IllegalMove("the answer that counts is always true")
                return self._then(move, answered)._expose()
            case Revealed(card):
                if self.hidden not in (None, card):
                    raise IllegalMove("that is not the card that was dealt")
                return self._count(move, game.reveal(card))._score(self)._expose()
            case Recounted(found, missing):
                return self._then(move, game.recount(found, missing), hidden=None, calls={})
            case Conceded(mercy):
                return self._count(move, game.show_mercy() if mercy else game.give_up())
            case Joined(player, after):
                return self._then(move, game.join(player, after))
            case Left(player):
                return self._then(move, game.leave(player), calls={})
            case PassedOver(player):
                return self._then(move, game.pass_over(player))
            case Closed():
                return self._then(move, game, hidden=None)
        raise IllegalMove(f"{type(move).__name__} is no move of Hi-Lo")

    def _back_to(self, earlier: Self) -> Self:
        play = super()._back_to(earlier)
        # Undo clears the calls, unless it took back just one unanswered guess: then the card is
        # the same, and nobody has learnt anything about it.
        same_card = isinstance(self.move, Guessed) and not self.guess_was_answered
        return play if same_card and self.before is earlier else changed(play, calls={})

    def _expose(self) -> Self:
        return changed(self, exposed=self.exposed | {self.deal_number, self.guess_number})

    def _count(self, move: Move, game: CardGame) -> Self:
        """Split what this move cost into sips and points now, so no later setting alters it."""
        counted = dict(self.counted)
        for player, total in game.drinks.items():
            if owed := total - self.game.drinks[player]:
                key = player, self.limits[player].night if player in self.limits else NO_NIGHT
                counted[key] = counted.get(key, 0) + self.sips_of(player, owed)
        return self._then(move, game, hidden=None, counted=counted, calls={})

    def _score(self, before: Self) -> Self:
        turn = self.game.last
        assert turn
        player = turn.guesser
        calls = {p: rank for p, rank in before.calls.items() if p not in (player, turn.dealer)}
        feats: Feats = (
            self.feats.run(CardFeat.HIT_RUN, player, turn.hit)
            .one_more(CardFeat.HITS, player, turn.hit)
            .one_more(CardFeat.FIRST_GUESSES, player, len(turn.guesses) == 1)
            .one_more(CardFeat.NEAR_MISSES, player, abs(turn.guesses[-1] - turn.card) == 1)
        )
        for caller, rank in calls.items():
            feats = feats.one_more(CardFeat.CALLS, caller, rank == turn.card)
        return changed(self, feats=feats, last_calls=calls)._score_opening(before.game, turn)

    def _score_opening(self, before: CardGame, turn: Turn) -> Self:
        player = turn.guesser
        turns, odds = self.openings.get(player, Opening())
        if turns == OPENING_TURNS or before.stuck:
            return self
        named = sum(before.left[rank - 1] for rank in turn.guesses)
        odds = odds * Fraction(sum(before.left), named) if turn.hit else Fraction(1)
        feats = self.feats.one_more(CardFeat.OPENING_HITS, player, turn.hit)
        return changed(
            self,
            feats=feats.at_least(CardFeat.LONG_ODDS, player, int(odds)),
            openings={**self.openings, player: Opening(turns + 1, odds)},
        )


def _redeal(moves: Sequence[Move]) -> dict[int, Move]:
    """Draw every unrevealed card again, from those that fit what the dealer said of it.

    That includes cards no longer in hand, because undo can bring one back.
    """
    play = open_play(moves[0])
    assert isinstance(play, CardPlay)
    # For each deal: its place among the moves, and the cards that fit the answers given.
    deals: dict[int, tuple[int, list[int]]] = {}
    for at, move in enumerate(moves[1:], 1):
        before, play = play, play.apply(move)
        if isinstance(move, Dealt):
            possible = before.game.possible
            deals[play.deal_number] = at, [card for card in play.game.unseen if card in possible]
        elif before.hidden is None or before.deal_number not in deals:
            continue
        elif isinstance(move, Answered):
            guess, deck = before.game.guesses[0], deals[before.deal_number][1]
            told = true_answer(guess, before.hidden)
            deck[:] = [card for card in deck if true_answer(guess, card) == told]
        elif isinstance(move, Revealed):
            del deals[before.deal_number]
    return {at: Dealt(SystemRandom().choice(deck)) for at, deck in deals.values()}


LOG = GameLog(
    CardPlay,
    moves={
        "cards": CardsOpened,
        "dealt": Dealt,
        "guessed": Guessed,
        "answered": Answered,
        "revealed": Revealed,
        "recounted": Recounted,
        "passed-over": PassedOver,
        "conceded": Conceded,
        "answered-aloud": AnsweredAloud,
        "called": Called,
        "sip-limit": SipLimit,
    },
    feats=tuple(CardFeat),
    recorded=(CardFeat.LONG_ODDS, CardFeat.OPENING_HITS),
    retired=(CardFeat.HIT_RUN, CardFeat.HITS, CardFeat.FIRST_GUESSES),
    replace_secrets=_redeal,
)
