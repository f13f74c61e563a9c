"""Hi-Lo-In: bet on one red die against two white. Chips are whole, and the arithmetic is exact."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from hilo_device.engine.rules import IllegalMove, changed, check_seated, check_seats, with_seat
from hilo_device.frozen import FrozenStruct
from hilo_device.games.dice.spots import EVERY_ROLL, MAIN_SPOTS, PAYTABLES, SPOTS, BetResult, Roll

Form = Literal["steward", "casino"]
Ties = Literal["return", "ride"]
Paytable = Literal["printed", "balanced"]
Bank = Literal["table", "players"]
Stakes = Mapping[str, Mapping[str, int]]  # by player, then by spot; never a zero or an empty entry

RECENT_ROLLS = 12
FEWEST_TO_BANK = 2  # one banks, and one bets


class SureWin(IllegalMove):
    """These bets together could not lose, and the rules bar that."""


@dataclass(frozen=True)
class DiceRules:
    form: Form = "steward"
    ties: Ties = "return"
    paytable: Paytable = "printed"
    payouts: Mapping[str, Fraction] = field(default_factory=dict)  # these override the paytable
    min_stake: int = 1  # limits are for one player on one spot
    max_stake: int | None = None
    rounds: int | None = None  # a match ends by itself after this many
    sure_wins: bool = True  # as published, a player may hold bets that together cannot lose
    bank: Bank = "table"  # with "players" it goes round, and `rounds` is made up to whole laps

    def __post_init__(self) -> None:
        if self.form not in ("steward", "casino"):
            raise IllegalMove(f'the form is "steward" or "casino", not {self.form!r}')
        if self.paytable not in ("printed", "balanced"):
            raise IllegalMove(f'the paytable is "printed" or "balanced", not {self.paytable!r}')
        if self.ties not in ("return", "ride"):
            raise IllegalMove(f'ties "return" or "ride", not {self.ties!r}')
        if self.bank not in ("table", "players"):
            raise IllegalMove(f'the bank is "table" or "players", not {self.bank!r}')
        if self.ties == "ride" and self.form == "steward":
            raise IllegalMove("the Steward's Game returns ties; they ride only in the Casino Game")
        for spot, pays in self.payouts.items():
            self.check_spot(spot)
            if pays <= 0:
                raise IllegalMove(f"{spot} must pay something")
        if self.rounds is not None and self.rounds < 1:
            raise IllegalMove(f"a match has at least 1 round, not {self.rounds}")
        if self.min_stake < 1:
            raise IllegalMove(f"the smallest stake is at least 1, not {self.min_stake}")
        if self.max_stake is not None and self.max_stake < self.min_stake:
            raise IllegalMove("the largest stake is below the smallest")

    @property
    def spots(self) -> tuple[str, ...]:
        return tuple(PAYTABLES[self.form, self.paytable])

    @property
    def smallest_stake(self) -> int:
        """The smallest stake that a player can bet."""
        return min(self.stakes(spot, 0).start for spot in self.spots if SPOTS[spot].main)

    @property
    def covering_wins(self) -> bool:
        """Stakes on Hi, Lo and In can be shared so that whichever wins pays for all three."""
        return _covering_wins(*(self.pays(spot).as_integer_ratio() for spot in MAIN_SPOTS))

    @property
    def two_of_three(self) -> bool:
        """A player may hold only two of the main bets."""
        return not self.sure_wins and self.covering_wins

    def bars(self, spots: Collection[str]) -> bool:
        """No player may hold all these spots, whatever the stakes."""
        return all(spot in spots for spot in MAIN_SPOTS) and self.two_of_three

    def check_spot(self, spot: str) -> None:
        if spot not in SPOTS:
            raise IllegalMove(f"the mat has no spot called {spot!r}")
        if spot not in PAYTABLES[self.form, self.paytable]:
            raise IllegalMove(f"{spot} is a side bet, and the Steward's Game has none")

    def pays(self, spot: str) -> Fraction:
        return self.payouts.get(spot) or PAYTABLES[self.form, self.paytable][spot]

    def net(self, spot: str, stake: int, outcome: BetResult) -> int:
        if outcome == "win":
            pays = self.pays(spot)
            return stake * pays.numerator // pays.denominator
        return -stake if outcome == "loss" else 0

    def cannot_lose(self, stakes: Mapping[str, int]) -> bool:
        """These stakes together lose on no roll, and gain on some."""
        gains = False
        for roll in EVERY_ROLL:
            net = sum(self.net(spot, n, SPOTS[spot].outcome(roll)) for spot, n in stakes.items())
            if net < 0:
                return False
            gains |= net > 0
        return gains

    def stakes(self, spot: str, most: int) -> range:
        """The stakes up to `most`, within the limits, whose winnings need no rounding."""
        step = self.pays(spot).denominator
        least = -(-self.min_stake // step) * step
        if self.max_stake is None:
            return range(least, most + 1, step)
        if least > self.max_stake:  # limits this tight leave only stakes that round down
            least, step = self.min_stake, 1
        return range(least, min(most, self.max_stake) + 1, step)


class Payment(FrozenStruct):
    """How one player's stake on one spot came out."""

    player: str
    spot: str
    stake: int
    outcome: BetResult
    net: int


class Settlement(FrozenStruct):
    roll: Roll
    winners: tuple[str, ...]  # the spots that won, bet on or not
    payments: tuple[Payment, ...]
    banker: str | None = None  # None if the table was the bank

    @property
    def bank_net(self) -> int:
        return -sum(payment.net for payment in self.payments)

    def involves(self, player: str) -> bool:
        return player == self.banker or any(paid.player == player for paid in self.payments)

    def net(self, player: str) -> int:
        if player == self.banker:
            return self.bank_net
        return sum(payment.net for payment in self.payments if payment.player == player)


@dataclass(frozen=True)
class DiceGame:
    """One game of Hi-Lo-In. Each move returns a new game, or raises `IllegalMove`."""

    rules: DiceRules
    players: tuple[str, ...]
    chips: Mapping[str, int]  # in each purse; including players who have left
    given: Mapping[str, int]  # starting chips and refills
    refills: Mapping[str, int] = field(default_factory=dict)  # how many each player has had
    bets: Stakes = field(default_factory=dict)  # all that is on the mat
    riding: Stakes = field(default_factory=dict)  # the part of `bets` that a tie has locked
    previous: Stakes = field(default_factory=dict)  # the mat at the last roll
    last_bets: Stakes = field(default_factory=dict)  # as `previous`, but kept through a pass
    lifted: Stakes = field(default_factory=dict)  # what was riding when each leaver left
    contenders: frozenset[str] = frozenset()  # those who have bet or banked on a roll, so can win
    locked: bool = False
    bank: int = 0  # how far up the table is, so 0 while the players bank
    banker: str | None = None  # None if the table is the bank
    turns: int = 0  # finished turns at the bank; one takes several rounds if ties ride
    banked: frozenset[str] = frozenset()  # those who have had their turn in this lap
    missed: frozenset[str] = frozenset()  # those who left and so missed a turn, and cannot win
    rounds: int = 0
    recent: tuple[Roll, ...] = ()  # oldest first
    last: Settlement | None = None
    over: bool = False

    @classmethod
    def start(cls, chips: Mapping[str, int], rules: DiceRules | None = None) -> "DiceGame":
        """Seat the keys of `chips`. With nobody seated, the game only names the winning spots."""
        check_seats(tuple(chips), fewest=0)
        for amount in chips.values():
            _check_chips(amount, "a purse", least=0)
        rules, players = rules or DiceRules(), tuple(chips)
        if rules.bank == "table":
            return cls(rules, players, dict(chips), dict(chips))
        _check_enough_to_bank(players)
        return cls(rules, players, dict(chips), dict(chips), banker=players[0])

    @property
    def leaders(self) -> tuple[str, ...]:
        """Whoever is furthest up, of the contenders."""
        standings = {p: self.standing(p) for p in self.chips if p in self.contenders}
        return tuple(p for p, standing in standings.items() if standing == max(standings.values()))

    @property
    def winners(self) -> tuple[str, ...]:
        return self.leaders if self.over else ()

    @property
    def length(self) -> int | None:
        """The rounds in this match. In laps, it changes when seats do, and when a tie rides."""
        if self.banker is None or self.rules.rounds is None:
            return self.rules.rounds
        if self.over and not self.banked and self.turns >= self.rules.rounds:
            return self.rounds
        this_lap = sum(player not in self.banked for player in self.players)
        more_laps = max(0, -((self.turns + this_lap - self.rules.rounds) // len(self.players)))
        return self.rounds + this_lap + more_laps * len(self.players)

    @property
    def last_round(self) -> bool:
        return self.rounds + 1 == self.length

    @property
    def bettors(self) -> tuple[str, ...]:
        """Everyone but the banker."""
        return tuple(player for player in self.players if player != self.banker)

    def just_banked(self, player: str) -> bool:
        return self.last is not None and self.last.banker == player

    def bets_before(self, player: str) -> Mapping[str, int]:
        """Last round's stakes; for its banker, who had none, the last that they did place."""
        return (self.last_bets if self.just_banked(player) else self.previous).get(player, {})

    def stake(self, player: str, spot: str) -> int:
        return self.bets.get(player, {}).get(spot, 0)

    def riding_stake(self, player: str, spot: str) -> int:
        return self.riding.get(player, {}).get(spot, 0)

    def staked(self, player: str) -> int:
        return sum(self.bets.get(player, {}).values())

    def standing(self, player: str) -> int:
        """How far up or down a player is, with refills counted against them."""
        return self.chips[player] + self.staked(player) - self.given[player]

    def has_main_bet(self, player: str) -> bool:
        return any(SPOTS[spot].main for spot in self.bets.get(player, {}))

    def has_new_bet(self, player: str) -> bool:
        """The player has more on the mat than a tie left riding."""
        return self.bets.get(player) != self.riding.get(player)

    def open_spots(self, player: str) -> tuple[str, ...]:
        sides = self.has_main_bet(player)
        return tuple(spot for spot in self.rules.spots if sides or SPOTS[spot].main)

    def broke(self, player: str) -> bool:
        """The player cannot cover the smallest stake, and so may have a refill."""
        free = self.staked(player) - sum(self.riding.get(player, {}).values())
        return player != self.banker and self.chips[player] + free < self.rules.smallest_stake

    def bet(self, player: str, spot: str, stake: int) -> "DiceGame":
        """Add `stake` to what the player has on the spot."""
        return self._bet(player, spot, stake).checked(player)

    def set_stake(self, player: str, spot: str, total: int) -> "DiceGame":
        """Make the stake `total`. Withdrawing the last main bet withdraws the side bets."""
        return self.draft(player, spot, total).checked(player)

    def checked(self, player: str) -> "DiceGame":
        """This game, unless the player's bets are a sure win that the rules bar."""
        rules, stakes = self.rules, self.bets.get(player, {})
        if rules.bars(stakes):
            raise SureWin(f"{player} may hold two of hi, lo and in: all three are a sure win")
        # The paytables leave no sure win in the side bets, but the house's own payouts can.
        if not rules.sure_wins and rules.payouts and stakes and rules.cannot_lose(stakes):
            raise SureWin(f"{player}'s bets together are a sure win")
        return self

    def _bet(self, player: str, spot: str, stake: int) -> "DiceGame":
        self._check_may_bet(player)
        self.rules.check_spot(spot)
        _check_chips(stake, "a stake")
        if not (SPOTS[spot].main or self.has_main_bet(player)):
            raise IllegalMove(f"{player} needs a main bet before the side bet {spot}")
        if stake > self.chips[player]:
            raise IllegalMove(f"{player} cannot stake {stake} with {self.chips[player]} chips left")
        total, most = self.stake(player, spot) + stake, self.rules.max_stake
        if total < self.rules.min_stake:
            raise IllegalMove(f"{total} on {spot} is under the limit of {self.rules.min_stake}")
        if most is not None and total > most:
            raise IllegalMove(f"{total} on {spot} is over the limit of {most}")
        return self._with_mat(player, {**self.bets.get(player, {}), spot: total})

    def draft(self, player: str, spot: str, total: int) -> "DiceGame":
        """`set_stake` as one step of several, of which only the last need be `checked`."""
        self._check_may_bet(player)
        self.rules.check_spot(spot)
        _check_chips(total, "a stake", least=0)
        riding = self.riding_stake(player, spot)
        if total < riding:
            raise IllegalMove(f"{player}'s {riding} on {spot} is riding, and stays on the mat")
        game = self._with_mat(player, {**self.bets.get(player, {}), spot: riding})
        if total > riding:
            return game._bet(player, spot, total - riding)
        return game if game.has_main_bet(player) else game._with_mat(player, {})

    def repeatable(
        self, player: str, main: bool = True, like: Mapping[str, int] | None = None
    ) -> dict[str, int]:
        """The stakes that top each spot up to last round's, where purse and rules allow.

        With `main` false, only the side bets. `like` stands in for last round's stakes.
        """
        if player == self.banker:
            return {}
        game, stakes, last = self, {}, like or self.bets_before(player)
        for spot in self.rules.spots:  # main bets come first, as a side bet needs one
            if not (total := last.get(spot)):
                continue
            more = total - game.stake(player, spot)
            if 0 < more <= game.chips[player] and (
                main if SPOTS[spot].main else game.has_main_bet(player)
            ):
                with suppress(SureWin):
                    game, stakes[spot] = game.bet(player, spot, more), total
        return stakes

    def lock(self) -> "DiceGame":
        self._check_open()
        return changed(self, locked=True)

    def settle(self, roll: Roll) -> "DiceGame":
        """Pay every bet on the mat by this roll, and open the next round."""
        self._check_on()
        outcomes = {spot: SPOTS[spot].outcome(roll) for spot in self.rules.spots}
        chips, payments = dict(self.chips), []
        riding: dict[str, dict[str, int]] = {}
        for player, stakes in self.bets.items():
            for spot, stake in stakes.items():
                outcome = outcomes[spot]
                net = self.rules.net(spot, stake, outcome)
                if outcome == "tie" and self.rules.ties == "ride":
                    riding.setdefault(player, {})[spot] = stake
                else:
                    chips[player] += stake + net
                payments.append(Payment(player, spot, stake, outcome, net))
        winners = tuple(spot for spot, outcome in outcomes.items() if outcome == "win")
        last = Settlement(roll, winners, tuple(payments), self.banker)
        game = changed(
            self,
            chips=chips,
            bets=riding,
            riding=riding,
            previous=self.bets,
            last_bets={**self.last_bets, **self.bets},
            contenders=self.contenders.union(self.bets) - self.missed,
            locked=False,
            rounds=self.rounds + 1,
            recent=(*self.recent, roll)[-RECENT_ROLLS:],
            last=last,
        )
        if self.banker is None:
            game = changed(game, bank=self.bank + last.bank_net)
            return game.close() if self.last_round else game
        game = changed(
            game,
            chips=_added(chips, self.banker, last.bank_net),
            contenders=(game.contenders | {self.banker}) - self.missed,
        )
        if riding:
            return game
        game = changed(game, turns=self.turns + 1, banked=self.banked | {self.banker})
        return game._pass_bank(self._left_of(self.banker))

    def refill(self, player: str, chips: int) -> "DiceGame":
        self._check_open(player)
        _check_chips(chips, "a refill")
        if player == self.banker:
            raise IllegalMove(f"{player} has the bank, which may go below zero, so gets no refill")
        if not self.broke(player):
            raise IllegalMove(f"{player} can still cover the smallest stake, so gets no refill")
        return changed(self._give(player, chips), refills=_added(self.refills, player, 1))

    def join(self, name: str, chips: int, after: str | None = None) -> "DiceGame":
        """Seat a player with `chips`. One who comes back has their old purse instead."""
        self._check_open()
        _check_chips(chips, "a purse", least=0)
        game = changed(self, players=with_seat(self.players, name, after))
        return game if name in self.chips else game._give(name, chips)

    def leave(self, name: str) -> "DiceGame":
        """Free a seat. The player's stakes, riding ones too, go back to their purse.

        If the banker leaves, everyone's stakes go back, and the bank moves left.
        """
        self._check_open(name)
        riding = self.riding.get(name)
        game = changed(
            self._with_mat(name, {}),
            players=tuple(player for player in self.players if player != name),
            riding=_without(self.riding, name),
            previous=_without(self.previous, name),
            lifted=_without(self.lifted, name) | ({name: riding} if riding else {}),
        )
        if self.banker is not None:
            _check_enough_to_bank(game.players)
        if name != self.banker:
            return game
        return game._cleared()._pass_bank(self._left_of(name)[:-1])

    def ride_again(self, name: str) -> "DiceGame":
        """Put back the stakes that were riding when a player left, so that leaving frees none."""
        self._check_open(name)
        stakes = self.lifted.get(name)
        if not stakes or name in self.bets or sum(stakes.values()) > self.chips[name]:
            raise IllegalMove(f"{name} has no riding stake to put back")
        return changed(
            self._with_mat(name, stakes),
            riding={**self.riding, name: stakes},
            lifted=_without(self.lifted, name),
        )

    def close(self) -> "DiceGame":
        """End the game, and return every stake."""
        self._check_on()
        return changed(self._cleared(), locked=False, over=True)

    def _cleared(self) -> "DiceGame":
        chips = {player: purse + self.staked(player) for player, purse in self.chips.items()}
        return changed(self, chips=chips, bets={}, riding={})

    def _left_of(self, player: str) -> tuple[str, ...]:
        """Every seat, going left from this player's and ending with it."""
        after = self.players.index(player) + 1
        return self.players[after:] + self.players[:after]

    def _pass_bank(self, order: tuple[str, ...]) -> "DiceGame":
        """To the first in `order` who has yet to bank in this lap. With none, the lap is over."""
        game = changed(self, lifted={})  # those stakes rode against the last banker
        if due := [player for player in order if player not in self.banked]:
            return changed(game, banker=due[0])
        missed = self.missed | (self.chips.keys() - self.banked)
        game = changed(
            game,
            banker=order[0],
            banked=frozenset(),
            missed=missed,
            contenders=self.contenders - missed,
        )
        return game.close() if self.rules.rounds and self.turns >= self.rules.rounds else game

    def _give(self, player: str, chips: int) -> "DiceGame":
        return changed(
            self, chips=_added(self.chips, player, chips), given=_added(self.given, player, chips)
        )

    def _with_mat(self, player: str, stakes: Mapping[str, int]) -> "DiceGame":
        """Move chips between purse and mat until the player has exactly these stakes."""
        stakes = {spot: stake for spot, stake in stakes.items() if stake}
        return changed(
            self,
            chips=_added(self.chips, player, self.staked(player) - sum(stakes.values())),
            bets={**self.bets, player: stakes} if stakes else _without(self.bets, player),
        )

    def _check_on(self) -> None:
        if self.over:
            raise IllegalMove("the game is over")

    def _check_open(self, player: str | None = None) -> None:
        self._check_on()
        if self.locked:
            raise IllegalMove("bets are locked")
        if player is not None:
            check_seated(self.players, player)

    def _check_may_bet(self, player: str) -> None:
        self._check_open(player)
        if player == self.banker:
            raise IllegalMove(f"{player} has the bank, and the banker does not bet")


@lru_cache(maxsize=8)  # fractions are slow, and bets ask often
def _covering_wins(*payouts: tuple[int, int]) -> bool:
    return sum(1 / (1 + Fraction(*pays)) for pays in payouts) < 1


def _check_enough_to_bank(players: Collection[str]) -> None:
    if len(players) < FEWEST_TO_BANK:
        raise IllegalMove(
            f"the bank goes round {FEWEST_TO_BANK} players or more, not {len(players)}"
        )


def _check_chips(amount: int, what: str, least: int = 1) -> None:
    if type(amount) is not int or amount < least:
        raise IllegalMove(f"{what} is a whole number of chips, {least} or more, not {amount!r}")


def _added(counts: Mapping[str, int], player: str, amount: int) -> dict[str, int]:
    return {**counts, player: counts.get(player, 0) + amount}


def _without(stakes: Stakes, player: str) -> dict[str, Mapping[str, int]]:
    return {name: spots for name, spots in stakes.items() if name != player}
