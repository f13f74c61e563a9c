"""Streak's rules. A card is its rank, from Ace 1 to King 13, and each run has a fresh deck."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Self

from hilo_device.engine.rules import IllegalMove, changed, check_seated, check_seats, with_seat

Call = Literal["higher", "lower"]

RANKS = range(1, 14)
DECK = tuple(rank for rank in RANKS for _ in range(4))


class Turn(NamedTuple):
    player: str
    call: Call
    verdict: Literal["right", "equal", "wrong"]


@dataclass(frozen=True)
class StreakGame:
    players: tuple[str, ...]
    deck: tuple[int, ...] = DECK
    runs: Mapping[str, int] = field(default_factory=dict)  # of all who have begun one
    passed: frozenset[str] = frozenset()  # play went on without them
    runner: str | None = None  # None between runs
    seen: tuple[int, ...] = ()  # the latest run's cards, in order; the last is face up
    last: Turn | None = None

    @classmethod
    def start(cls, players: Sequence[str], deck: tuple[int, ...] = DECK) -> Self:
        check_seats(players, fewest=1)
        return cls(tuple(players), deck)

    @property
    def waiting(self) -> list[str]:
        return [p for p in self.players if p not in self.runs and p not in self.passed]

    @property
    def over(self) -> bool:
        return self.runner is None and not self.waiting

    @property
    def unseen(self) -> list[int]:
        cards = list(self.deck)
        for card in self.seen:
            cards.remove(card)
        return cards

    @property
    def lower_and_higher(self) -> tuple[int, int]:
        """How many of the unseen cards lie on each side of the one that is face up."""
        face_up, unseen = self.seen[-1], self.unseen
        return sum(card < face_up for card in unseen), sum(card > face_up for card in unseen)

    def deal(self, player: str, card: int) -> Self:
        """Begin a run, with this card face up."""
        check_seated(self.players, player)
        if self.runner or player not in self.waiting:
            raise IllegalMove(f"{player} cannot begin a run now")
        if card not in self.deck:
            raise IllegalMove(f"the deck has no {card}")
        return changed(self, runner=player, seen=(card,), runs={**self.runs, player: 0})

    def turn(self, call: Call, card: int) -> Self:
        """A wrong call ends the run, and so does the last card of the deck."""
        if (player := self.runner) is None:
            raise IllegalMove("no run is under way")
        if self.seen.count(card) == self.deck.count(card):
            raise IllegalMove(f"the deck has no {card} left")
        gap = card - self.seen[-1] if call == "higher" else self.seen[-1] - card
        turn = Turn(player, call, "right" if gap > 0 else "wrong" if gap < 0 else "equal")
        seen, runs = (*self.seen, card), {**self.runs, player: self.runs[player] + (gap > 0)}
        goes_on = gap >= 0 and len(seen) < len(self.deck)
        return changed(self, seen=seen, runs=runs, last=turn, runner=player if goes_on else None)

    def pass_over(self, player: str) -> Self:
        """Their run ends where it stands. If they had not begun one, they get none."""
        check_seated(self.players, player)
        if player not in (self.runner, *self.waiting):
            raise IllegalMove(f"{player} has no run to come")
        return changed(self._without(player), passed=self.passed | {player})

    def join(self, player: str, after: str | None = None) -> Self:
        """A newcomer gets a run even once all the others have had theirs."""
        return changed(self, players=with_seat(self.players, player, after))

    def leave(self, player: str) -> Self:
        check_seated(self.players, player)
        check_seats(staying := tuple(p for p in self.players if p != player), fewest=1)
        return changed(self._without(player), players=staying)

    def _without(self, player: str) -> Self:
        return changed(self, runner=None) if player == self.runner else self
