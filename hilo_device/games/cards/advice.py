"""The best Hi-Lo guesses for the cards left, for the coach and the bots. It sees no hidden card."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from hilo_device.engine.rules import IllegalMove, Randrange, pick
from hilo_device.frozen import FrozenStruct
from hilo_device.games.cards.rules import PUBLISHED, RANK_NAMES, RANKS, CardGame, CardRules

Aim = Literal["safe", "sober", "mean"]
_Piles = tuple[tuple[int, int], ...]  # each open rank, with how many of it are unseen


class _Tally(NamedTuple):
    """Hits and drinks, summed over every card that might be hidden."""

    hits: int = 0
    own: int = 0
    dealer: int = 0


# What each aim maximises, most important first.
AIMS: dict[Aim, Callable[[_Tally], tuple[int, int, int]]] = {
    "safe": lambda t: (t.hits, -t.own, t.dealer),
    "sober": lambda t: (-t.own, t.hits, t.dealer),
    "mean": lambda t: (t.dealer, t.hits, -t.own),
}


class Plan(FrozenStruct):
    """Both guesses of a turn. A second guess is None where that answer cannot come."""

    first: int
    if_lower: int | None
    if_higher: int | None
    hit: Fraction  # the chance of a hit on either guess
    own: Fraction  # the guesser's expected drinks
    dealer: Fraction  # the dealer's expected drinks


def best_plan(left: Sequence[int], aim: Aim, rules: CardRules = PUBLISHED) -> Plan:
    """The best turn for `aim`, given how many of each rank are unseen, from Ace to King."""
    if aim not in AIMS:
        raise IllegalMove(f"the aims are {', '.join(AIMS)}, not {aim!r}")
    return _best_plan(tuple(left), aim, rules)


def best_guess(game: CardGame, aim: Aim) -> int:
    """The guess to make now, be it the first or the second."""
    if game.told is None:
        return best_plan(game.left, aim, game.rules).first
    side = tuple((rank, game.left[rank - 1]) for rank in game.possible)
    return _best_second(side, aim, game.rules)[0]


def coach_guess(game: CardGame) -> int:
    """The coach's guess: owe least, but go all out for a hit if a miss would mean dealing."""
    return best_guess(game, "safe" if game.miss_takes_deck else "sober")


def hit_chance(game: CardGame, rank: int) -> Fraction:
    """The chance of a hit this turn, if `rank` is guessed now and any second guess is safe."""
    left, possible = game.left, game.possible
    if rank not in possible:
        return Fraction(0)
    hits = left[rank - 1]
    if game.told is None:
        hits += max(left[: rank - 1], default=0) + max(left[rank:], default=0)
    return Fraction(hits, sum(left[card - 1] for card in possible))


@lru_cache(maxsize=256)
def _best_plan(left: tuple[int, ...], aim: Aim, rules: CardRules) -> Plan:
    _check_left(left, rules)
    piles = tuple((rank, count) for rank, count in zip(RANKS, left, strict=True) if count)
    plans = []
    for place in _middle_first(len(piles)):
        first, count = piles[place]
        # Tallies add, so the best second guess on one side does not depend on the other side.
        below, above = piles[:place], piles[place + 1 :]
        lower, low = _best_second(below, aim, rules) if below else (None, _Tally())
        higher, high = _best_second(above, aim, rules) if above else (None, _Tally())
        tally = _Tally(
            count + low.hits + high.hits,
            low.own + high.own,
            count * rules.hit_cost(first, 1) + low.dealer + high.dealer,
        )
        plans.append((tally, first, lower, higher))
    tally, first, lower, higher = max(plans, key=lambda plan: AIMS[aim](plan[0]))
    return Plan(first, lower, higher, *(Fraction(part, sum(left)) for part in tally))


@lru_cache(maxsize=2048)  # a turn changes only one rank's count, so many calls repeat
def _best_second(side: _Piles, aim: Aim, rules: CardRules) -> tuple[int, _Tally]:
    tallies = []
    # Raising the guess by one rank adds one to its distance from each lower card, and takes one
    # from its distance to each higher card.
    own = sum(rank * count for rank, count in side)
    slope, previous = -sum(count for _, count in side), 0
    for rank, count in side:
        own += slope * (rank - previous)
        slope, previous = slope + 2 * count, rank
        tallies.append(_Tally(count, own, count * rules.hit_cost(rank, 2)))
    wants = list(map(AIMS[aim], tallies))
    best = max(_middle_first(len(side)), key=wants.__getitem__)
    return side[best][0], tallies[best]


@cache
def _middle_first(count: int) -> tuple[int, ...]:
    """`max` keeps the first of equals, so a tie goes to the guess that takes fewest presses."""
    return tuple(sorted(range(count), key=lambda place: abs(place - (count - 1) // 2)))


def _check_left(left: tuple[int, ...], rules: CardRules) -> None:
    if len(left) != len(RANKS):
        raise IllegalMove(f"the cards left are 13 counts, from Ace to King, not {len(left)}")
    for rank, count in zip(RANKS, left, strict=True):
        if type(count) is not int or not 0 <= count <= rules.per_rank:
            raise IllegalMove(
                f"{RANK_NAMES[rank]}: the deck holds 0 to {rules.per_rank} of a rank, not {count!r}"
            )
    if not any(left):
        raise IllegalMove("no card is left to guess")


def bot_guess(game: CardGame, randrange: Randrange) -> int:
    """A bot's guess: pick an aim at random, but go for a hit if a miss would mean dealing."""
    return best_guess(game, "safe" if game.miss_takes_deck else pick(tuple(AIMS), randrange))
