"""Hi-Lo: guess the dealer's hidden card.

A `CardGame` holds only what everyone at the table knows. It has no field for the hidden card,
so whatever is drawn from it cannot give that card away.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import compress
from typing import Literal

from hilo_device.engine.rules import IllegalMove, changed, check_seated, check_seats, with_seat
from hilo_device.frozen import FrozenStruct

RANKS = range(1, 14)
RANK_NAMES = dict(
    zip(
        RANKS,
        "Ace Two Three Four Five Six Seven Eight Nine Ten Jack Queen King".split(),  # noqa: SIM905
        strict=True,
    )
)
FULL_PILE = 4
STUCK_RANKS = 3
QUICK_CARDS = 13
MOST_MISSED = 2  # turns; whoever misses more cannot win

Told = Literal["higher", "lower"]
EndReason = Literal["last-card", "gave-up", "mercy"]


@dataclass(frozen=True)
class CardRules:
    """The published rules, unless a house rule is given."""

    full_deck: bool = False  # all 52 cards in the deck, and an empty layout
    misses_to_pass: int = 2
    deck_passes_to: Literal["guesser", "left"] = "guesser"
    dealer_pays: tuple[int, int] | None = None  # for a first and a second hit; None is the rank
    quick: bool = False  # the game ends after 13 cards of the same deck

    def __post_init__(self) -> None:
        if not 1 <= self.misses_to_pass <= 9:
            raise IllegalMove(f"the deck passes after 1 to 9 misses, not {self.misses_to_pass}")
        if self.deck_passes_to not in ("guesser", "left"):
            raise IllegalMove(f'the deck passes to "guesser" or "left", not {self.deck_passes_to}')
        if self.dealer_pays is not None and len(self.dealer_pays) != 2:
            raise IllegalMove("the dealer pays two amounts: for a first and for a second hit")
        if self.dealer_pays and not all(0 <= cost <= 99 for cost in self.dealer_pays):
            raise IllegalMove("the dealer pays 0 to 99 for a hit")

    @property
    def per_rank(self) -> int:
        return FULL_PILE if self.full_deck else FULL_PILE - 1

    @property
    def cards(self) -> int:
        """How many cards a game lasts."""
        return QUICK_CARDS if self.quick else self.per_rank * len(RANKS)

    def hit_cost(self, card: int, guesses: int) -> int:
        """What the dealer owes when guess number `guesses` is right."""
        return self.dealer_pays[guesses - 1] if self.dealer_pays else card


PUBLISHED = CardRules()
HOUSE_RULES = {
    "published": PUBLISHED,
    "full-deck": CardRules(full_deck=True),
    "three-misses": CardRules(misses_to_pass=3, deck_passes_to="left"),
    "screw-the-dealer": CardRules(True, 3, "left", (10, 5)),
    "six-three": CardRules(True, 3, "left", (6, 3)),
    "five-three": CardRules(True, 3, "left", (5, 3)),
    "four-two": CardRules(True, 3, "left", (4, 2)),
}


class Turn(FrozenStruct):
    """A finished turn."""

    dealer: str
    guesser: str
    guesses: tuple[int, ...]
    card: int
    owed: int
    deck_to: str | None  # the new dealer, if the deck passed

    @property
    def hit(self) -> bool:
        return self.guesses[-1] == self.card

    @property
    def loser(self) -> str:
        return self.dealer if self.hit else self.guesser


def true_answer(guess: int, card: int) -> Told | None:
    """What an honest dealer says; None when the guess is right."""
    return None if card == guess else "higher" if card > guess else "lower"


@dataclass(frozen=True)
class CardGame:
    """One game of Hi-Lo. Each move returns a new game, or raises `IllegalMove`."""

    rules: CardRules
    players: tuple[str, ...]  # each sits to the left of the one before
    dealer: str
    guesser: str
    left: tuple[int, ...]  # unseen cards from Ace to King, the hidden one among them
    drinks: Mapping[str, int]  # including players who have left
    misses: int = 0
    guesses: tuple[int, ...] = ()
    told: Told | None = None
    last: Turn | None = None
    ending: EndReason | None = None
    starters: frozenset[str] = frozenset()  # those who were there from the start
    guessed: frozenset[str] = frozenset()  # those who have finished a turn as the guesser
    missed: Mapping[str, int] = field(default_factory=dict)  # turns that passed a player by
    circle: tuple[str, ...] = ()  # as `players`, but those who left keep their places in it

    @classmethod
    def start(cls, players: Sequence[str], dealer: str, rules: CardRules = PUBLISHED) -> "CardGame":
        seats = tuple(players)
        check_seats(seats, fewest=2)
        check_seated(seats, dealer)
        deck = (rules.per_rank,) * len(RANKS)
        drinks, guesser = dict.fromkeys(seats, 0), _left_of(seats, dealer)
        return cls(
            rules, seats, dealer, guesser, deck, drinks, starters=frozenset(seats), circle=seats
        )

    @property
    def over(self) -> bool:
        return self.ending is not None

    @property
    def contenders(self) -> tuple[str, ...]:
        """Who can win: there from the start, with few turns missed, and not absent throughout."""

        def took_part(player: str) -> bool:
            return player in self.guessed or (player in self.players and player not in self.missed)

        starters = (player for player in self.circle if player in self.starters)
        return tuple(p for p in starters if self.missed.get(p, 0) <= MOST_MISSED and took_part(p))

    @property
    def leaders(self) -> tuple[str, ...]:
        """Whoever owes least, of the contenders."""
        counts = {player: self.drinks[player] for player in self.contenders}
        return tuple(player for player, owed in counts.items() if owed == min(counts.values()))

    @property
    def winners(self) -> tuple[str, ...]:
        return self.leaders if self.over else ()

    @property
    def open_ranks(self) -> tuple[int, ...]:
        return tuple(compress(RANKS, self.left))

    @property
    def possible(self) -> tuple[int, ...]:
        """The ranks that the hidden card may have, and so the ranks that may be guessed."""
        if self.told is None:
            return self.open_ranks
        first = self.guesses[0]
        side = slice(first, None) if self.told == "higher" else slice(first - 1)
        return tuple(compress(RANKS[side], self.left[side]))

    @property
    def middle(self) -> int:
        """The middle possible rank; the lower of two middles."""
        possible = self.possible
        return possible[(len(possible) - 1) // 2]

    @property
    def awaits_guess(self) -> bool:
        return not self.over and len(self.guesses) == (0 if self.told is None else 1)

    @property
    def miss_passes_deck(self) -> bool:
        return self.misses + 1 >= self.rules.misses_to_pass

    @property
    def miss_takes_deck(self) -> bool:
        """A miss now would make the guesser the dealer."""
        return self.miss_passes_deck and self.rules.deck_passes_to == "guesser"

    @property
    def unseen(self) -> list[int]:
        """The rank of each card that is left, lowest first."""
        return [rank for rank in RANKS for _ in range(self.left[rank - 1])]

    @property
    def to_play(self) -> int:
        """How many cards are still to be turned, the hidden one among them."""
        played = self.rules.per_rank * len(RANKS) - sum(self.left)
        return self.rules.cards - played

    @property
    def stuck(self) -> bool:
        """So few ranks are open that a sensible guesser cannot miss."""
        return not self.over and len(self.open_ranks) <= STUCK_RANKS

    @property
    def deck_sum(self) -> int:
        return sum(rank * count for rank, count in zip(RANKS, self.left, strict=True))

    def pile(self, rank: int) -> int:
        """How many cards of this rank lie on the table."""
        return FULL_PILE - self.left[rank - 1]

    def guess(self, rank: int) -> "CardGame":
        self._check_on()
        if len(self.guesses) == 2:
            raise IllegalMove("a turn has two guesses at most")
        if not self.awaits_guess:
            raise IllegalMove("the dealer has not answered the first guess")
        self._check_possible(rank, "be guessed")
        return changed(self, guesses=(*self.guesses, rank))

    def check_call(self, player: str, rank: int) -> None:
        """Anyone but the dealer and the guesser may call the card, until the dealer answers."""
        self._check_on()
        check_seated(self.players, player)
        if player in (self.dealer, self.guesser) or self.told:
            raise IllegalMove(f"{player} cannot call this card")
        self._check_possible(rank, "be called")

    def answer(self, told: Told) -> "CardGame":
        if len(self.guesses) != 1 or self.told:
            raise IllegalMove("the dealer answers once, after the first guess")
        if told not in ("higher", "lower"):
            raise IllegalMove(f'the answer is "higher" or "lower", not {told!r}')
        game = changed(self, told=told)
        if not game.possible:
            raise IllegalMove(f"no card {told} than {RANK_NAMES[self.guesses[0]]} is left")
        return game

    def reveal(self, card: int) -> "CardGame":
        """Show the card, count the drink, and pass the turn to the next guesser."""
        self._check_on()
        if self.awaits_guess:
            raise IllegalMove("the card is shown only after a guess")
        self._check_possible(card, "be the card")
        guess, dealer, guesser = self.guesses[-1], self.dealer, self.guesser
        misses, deck_to = 0, None
        if card == guess:
            loser, owed = dealer, self.rules.hit_cost(card, len(self.guesses))
        elif len(self.guesses) == 1:
            raise IllegalMove("a wrong first guess is followed by a second")
        else:
            loser, owed = guesser, abs(card - guess)
            if not self.miss_passes_deck:
                misses = self.misses + 1
            elif self.rules.deck_passes_to == "guesser":
                deck_to = guesser
            else:
                deck_to = _left_of(self.players, dealer)
        left = (*self.left[: card - 1], self.left[card - 1] - 1, *self.left[card:])
        following = _left_of(self.players, guesser, passing=deck_to or dealer)
        return changed(
            self,
            dealer=deck_to or dealer,
            guesser=following,
            left=left,
            drinks={**self.drinks, loser: self.drinks[loser] + owed},
            misses=misses,
            guesses=(),
            told=None,
            guessed=self.guessed | {guesser},
            missed=self.missed if self.to_play == 1 else self._missed_before(following),
            last=Turn(dealer, guesser, self.guesses, card, owed, deck_to),
            ending="last-card" if self.to_play == 1 else None,
        )

    def play_turn(self, card: int, guesses: Sequence[int]) -> "CardGame":
        """A whole turn, with an honest dealer."""
        self._check_between_turns("a turn begins")
        self._check_possible(card, "be the card")
        game = self
        for guess in guesses:
            if len(game.guesses) == 1:
                told = true_answer(game.guesses[0], card)
                if told is None:
                    raise IllegalMove("the first guess was right, so there is no second")
                game = game.answer(told)
            game = game.guess(guess)
        return game.reveal(card)

    def give_up(self) -> "CardGame":
        """The stuck dealer shows every card left, and owes their sum."""
        self._check_stuck()
        drinks = {**self.drinks, self.dealer: self.drinks[self.dealer] + self.deck_sum}
        return changed(self, drinks=drinks, left=(0,) * len(RANKS), ending="gave-up")

    def show_mercy(self) -> "CardGame":
        """The table lets the stuck dealer off: nothing more is counted."""
        self._check_stuck()
        return changed(self, ending="mercy")

    def join(self, name: str, after: str | None = None) -> "CardGame":
        self._check_between_turns("players join")
        players = with_seat(self.players, name, after)
        drinks = {**self.drinks, name: self.drinks.get(name, 0)}
        starters = self.starters if self.last else self.starters | {name}
        circle = [player for player in self.circle if player != name]
        circle.insert(circle.index(after or self.players[-1]) + 1, name)
        return changed(
            self, players=players, drinks=drinks, starters=starters, circle=tuple(circle)
        )

    def leave(self, name: str) -> "CardGame":
        self._check_between_turns("players leave")
        check_seated(self.players, name)
        players = tuple(player for player in self.players if player != name)
        check_seats(players, fewest=2)
        dealer, guesser, misses = self.dealer, self.guesser, self.misses
        if name == dealer:
            dealer, misses = _left_of(self.players, name), 0
        while guesser in (name, dealer):
            guesser = _left_of(self.players, guesser)
        missed = self._missed_before(guesser, passed=name == self.guesser)
        return changed(
            self, players=players, dealer=dealer, guesser=guesser, misses=misses, missed=missed
        )

    def pass_over(self, name: str) -> "CardGame":
        """The guesser misses this turn, or the dealer passes the deck left and the run restarts."""
        self._check_between_turns("a player is passed over")
        check_seated(self.players, name)
        if name not in (self.dealer, self.guesser):
            raise IllegalMove(f"{name} is neither dealing nor guessing")
        dealer, guesser, misses = self.dealer, self.guesser, self.misses
        if name == dealer:
            dealer, misses = _left_of(self.players, name), 0
        if guesser in (name, dealer):
            guesser = _left_of(self.players, guesser, passing=dealer)
        missed = self._missed_before(guesser, passed=name == self.guesser)
        return changed(self, dealer=dealer, guesser=guesser, misses=misses, missed=missed)

    def recount(self, found: int, missing: int) -> "CardGame":
        """Fix a real card once entered wrongly: the deck has a `found`, and lacks a `missing`.

        The turn starts again, as its guesses were made against the wrong piles.
        """
        self._check_on()
        _check_rank(found)
        _check_rank(missing)
        if found == missing:
            raise IllegalMove("a recount swaps two different ranks")
        if self.left[found - 1] == self.rules.per_rank:
            raise IllegalMove(f"no {RANK_NAMES[found]} has been played")
        if not self.left[missing - 1]:
            raise IllegalMove(f"no {RANK_NAMES[missing]} is left in the deck")
        left = list(self.left)
        left[found - 1] += 1
        left[missing - 1] -= 1
        return changed(self, left=tuple(left), guesses=(), told=None)

    def _missed_before(self, following: str, passed: bool = False) -> Mapping[str, int]:
        """`missed`, once the guess has moved on to `following`, past any who have left."""
        skipped = [self.guesser] if passed else []
        if len(self.circle) > len(self.players) and (following != self.guesser or self.guesses):
            player = self.guesser
            while (player := _left_of(self.circle, player)) != following:
                if player not in self.players:
                    skipped.append(player)
        return {**self.missed, **{player: self.missed.get(player, 0) + 1 for player in skipped}}

    def _check_on(self) -> None:
        if self.ending:
            raise IllegalMove("the game is over")

    def _check_between_turns(self, what: str) -> None:
        self._check_on()
        if self.guesses:
            raise IllegalMove(f"{what} only between turns")

    def _check_stuck(self) -> None:
        self._check_between_turns("a game is cut short")
        if not self.stuck:
            raise IllegalMove(
                f"the dealer is not stuck: {len(self.open_ranks)} ranks are open, "
                f"and the offer comes at {STUCK_RANKS}"
            )

    def _check_possible(self, rank: int, role: str) -> None:
        _check_rank(rank)
        if not self.left[rank - 1]:
            raise IllegalMove(f"{RANK_NAMES[rank]} cannot {role}: that rank is closed")
        if self.told and true_answer(self.guesses[0], rank) != self.told:
            first = RANK_NAMES[self.guesses[0]]
            raise IllegalMove(
                f"{RANK_NAMES[rank]} cannot {role}: the answer was {self.told} than {first}"
            )


def _check_rank(rank: int) -> None:
    if type(rank) is not int or rank not in RANKS:
        raise IllegalMove(f"a rank is 1 (Ace) to 13 (King), not {rank!r}")


def _left_of(players: tuple[str, ...], name: str, passing: str | None = None) -> str:
    neighbour = players[(players.index(name) + 1) % len(players)]
    return _left_of(players, neighbour) if neighbour == passing else neighbour
