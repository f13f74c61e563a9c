"""One seat's bets: a main bet, its stake, and then the slip, from which more can be added.

Each button stands for the tile above it, so a main bet is one press and a side bet three.
"""

from collections.abc import Mapping

from hilo_device.console.board import Board
from hilo_device.console.context import Context
from hilo_device.console.dialogs import Ask, Tell, about
from hilo_device.console.scene import GameScene, Item, Next, Scene
from hilo_device.console.screens import Poster, Screen, Tile, Tiles
from hilo_device.games.dice.advice import odds
from hilo_device.games.dice.bodies import Mat, Slip, Wager
from hilo_device.games.dice.commands import SetDone, SetStakes, TakeRefill
from hilo_device.games.dice.rules import DiceGame
from hilo_device.games.dice.scenes.view import dice_view, listed, two_of_three
from hilo_device.games.dice.spot_names import spot_label, spot_meaning
from hilo_device.games.dice.spots import (
    MAIN,
    PATTERNS,
    RED_OR_PAIR,
    SPOTS,
    Group,
    payout_text,
    spots_in,
)
from hilo_device.words import after_name, key, lazy_text, say, say_n

# The stakes that a tap steps through. Each is multiplied by the denominator of the spot's payout,
# so that a win is always a whole number of chips.
CHIP_SIZES = (1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 500, 1000)
FIRST_MAIN_STAKE = 5


def every_stake(game: DiceGame, player: str, spot: str) -> list[int]:
    """Every stake allowed, from the lowest: 0, or the chips that a tie has left on the spot."""
    riding, most = game.riding_stake(player, spot), game.stake(player, spot) + game.chips[player]
    return [riding, *(stake for stake in game.rules.stakes(spot, most) if stake > riding)]


def chip_stakes(game: DiceGame, player: str, spot: str) -> list[int]:
    stakes, step = every_stake(game, player, spot), game.rules.pays(spot).denominator
    sizes = {size * step for size in CHIP_SIZES}.intersection(stakes)
    return sorted({*stakes[:2], *sizes, stakes[-1]})


def usual_stake(game: DiceGame, player: str, spot: str) -> int:
    """What the player last put on this spot, or else on another of its kind."""
    main, stakes = SPOTS[spot].main, every_stake(game, player, spot)
    earlier = {**game.bets_before(player), **game.bets.get(player, {})}
    alike = [stake for other, stake in earlier.items() if SPOTS[other].main == main]
    wanted = earlier.get(spot) or (alike[-1] if alike else FIRST_MAIN_STAKE if main else 1)
    if not alike:
        stakes = chip_stakes(game, player, spot)
    return min((stake for stake in stakes if stake), key=lambda s: abs(s - wanted), default=0)


TILE_LETTERS = 7
# Translators: in a tile, in small capitals: at most 9 letters.
_WHERE_RED_IS = {
    "lo": lazy_text("Red below"),
    "in": lazy_text("Between"),
    "hi": lazy_text("Red above"),
}


def ask_for_bets(context: Context, player: str) -> Scene:
    view = dice_view(context)
    if view.game.broke(player):
        declined = BetSlip(context, player)
        title = about(context, player, after_name("is out of chips"), say("{name} is out of chips"))
        text = say_n(
            "{count} chip, taken off your profit.",
            "{count} chips, taken off your profit.",
            view.refill_for(player),
        )
        poster = Poster("chips", say("Refill?"), text)
        return Ask(context, declined, title, poster, lambda: declined.send(TakeRefill(player)))
    if view.game.has_new_bet(player):
        return BetSlip(context, player)
    return (
        ChooseSpot(context, player)
        if _has_had_a_go(view.game, player)
        else FirstBet(context, player)
    )


def _has_had_a_go(game: DiceGame, player: str) -> bool:
    """The first banker's first go comes a round after the others'."""
    return game.rounds > game.just_banked(player)


class SeatBetting(GameScene):
    """A step of one seat's betting. With a `parent` step, BACK and a held GUESS go there."""

    repeats = False

    def __init__(self, context: Context, player: str, parent: Scene | None = None) -> None:
        super().__init__(context)
        self.player, self.parent, self.game = player, parent, dice_view(context).game
        self.has_menu = parent is None

    @property
    def name(self) -> str:
        return self.context.name(self.player)

    @property
    def tag(self) -> str:
        return self.context.tag(self.player)

    @property
    def stale(self) -> bool:
        """A phone may bet for this seat too, which makes this step out of date."""
        if super().stale:
            return True
        view, player = dice_view(self.context), self.player
        return player not in view.waiting_for or any(
            now.get(player) != then.get(player)
            for now, then in ((view.game.bets, self.game.bets), (view.game.chips, self.game.chips))
        )

    def menu_items(self) -> list[Item]:
        items = [Item(say("Sit this round out"), self._pass)]
        if self.game.has_main_bet(self.player):
            items.append(
                Item(say("Add a main bet"), self.add_main_bet, note=say("Keeps the other bets"))
            )
        if self.game.has_new_bet(self.player):
            items.append(Item(say("Clear these bets"), self.clear))
        return items

    def wager(self, spot: str, stake: int | None) -> Wager:
        chances, riding = odds(self.game.rules, spot), self.game.riding_stake(self.player, spot)
        note = say("{riding} riding from the tie", riding=riding) if riding else spot_meaning(spot)
        return Wager(spot, payout_text(chances.pays), f"{float(chances.chance):.0%}", stake, note)

    def barred(self, spot: str, replacing: bool) -> bool:
        """True if this would be the seat's third main bet. One left by a tie always counts."""
        kept = self.game.riding if replacing else self.game.bets
        return self.game.rules.bars({spot, *kept.get(self.player, {})})

    def ask_stake(self, spot: str, replacing: bool) -> Next:
        if self.barred(spot, replacing):
            self.context.sound("error")
            return Tell(self.context, self, *two_of_three(), "chips")
        stake = Stake(self, spot, replacing)
        if any(stake.every):
            return stake
        self.context.announce(say("Too few chips for that"), "error")
        return None

    def game_with(self, totals: Mapping[str, int]) -> DiceGame:
        """The game as it would be with these stakes placed."""
        game = dice_view(self.context).game
        for spot, total in totals.items():
            game = game.draft(self.player, spot, total)
        return game

    def add_main_bet(self) -> Next:
        return ChooseSpot(self.context, self.player, MAIN, self, adding=True)

    def clear(self) -> Next:
        riding = {spot: self.game.riding_stake(self.player, spot) for spot in self.game.rules.spots}
        return self.send(SetStakes(self.player, riding))

    def on_back(self) -> Next:
        return self.parent or super().on_back()

    def _pass(self) -> Next:
        self.clear()
        return self.send(SetDone(self.player))


class FirstBet(SeatBetting):
    """In the first round the main bets are shown one at a time, each with what it means."""

    WHEEL = ("hi", "lo", "in", None)
    at = 0

    def screen(self) -> Screen:
        title = after_name("has {chips}: bet?", chips=self.game.chips[self.player])
        spot = self.WHEEL[self.at]
        if spot is None:
            return Screen(title, Slip((), 0), ("◀", key("Pass"), "▶"), self.tag)
        return Screen(title, self.wager(spot, None), ("◀", key("Bet"), "▶"), self.tag)

    def board(self) -> Board:
        headline = say("{name}, where will the red die land?", name=self.name)
        spot = self.WHEEL[self.at]
        if spot is None:
            return Board(headline, say("No bet this round."), player=self.player)
        wager = self.wager(spot, None)
        detail = say(
            "Pays {pays}, and wins {chance} of rolls: {note}.",
            pays=wager.pays,
            chance=wager.chance,
            note=wager.note,
        )
        return Board(headline, detail, player=self.player, body=Mat(spot))

    def on_arrow(self, step: int) -> Next:
        self.at = (self.at + step) % len(self.WHEEL)
        return None

    def on_select(self) -> Next:
        spot = self.WHEEL[self.at]
        return self.ask_stake(spot, replacing=True) if spot else self.send(SetDone(self.player))


class ChooseSpot(SeatBetting):
    """A main bet takes the place of the seat's others, unless it is `adding`."""

    def __init__(
        self,
        context: Context,
        player: str,
        group: Group = MAIN,
        parent: Scene | None = None,
        adding: bool = False,
    ) -> None:
        super().__init__(context, player, parent)
        self.group, self.replacing = group, group is MAIN and not adding
        self.explained = False  # why a bet is closed; from then on its button leads back

    def screen(self) -> Screen:
        chips = self.game.chips[self.player]
        title = (
            after_name("has {chips}: bet?", chips=chips)
            if self.group is MAIN
            else after_name("side bet?")
        )
        return Screen(title, Tiles(tuple(map(self._tile, self.group))), self._keys(), self.tag)

    def board(self) -> Board:
        if self.group is MAIN:
            headline = say("{name}, where will the red die land?", name=self.name)
            detail = say("Lo is below both whites, In is between them, and Hi is above both.")
            if any(self.barred(spot, self.replacing) for spot in spots_in(MAIN)):
                detail = "{}: {}".format(*two_of_three())
        else:
            headline, detail = say("{name}, choose a side bet", name=self.name), ""
        offered = tuple(
            tuple(spot for spot in spots_in(part) if not self.barred(spot, self.replacing))
            for part in self.group
        )
        return Board(headline, detail, player=self.player, body=Mat(offered=offered))

    def on_arrow(self, step: int) -> Next:
        return self._take(self.group[step + 1])

    def on_select(self) -> Next:
        return self._take(self.group[1])

    def _take(self, choice: Group) -> Next:
        if not isinstance(choice, str):
            return ChooseSpot(self.context, self.player, choice, self)
        if self.parent and self.barred(choice, self.replacing):
            if self.explained:
                return self.parent
            self.explained = True
        return self.ask_stake(choice, self.replacing)

    def _keys(self) -> tuple[str, str, str]:
        lower, guess, higher = (
            self._main_key(part) if isinstance(part, str) and self.group is MAIN else "▲"
            for part in self.group
        )
        return lower, guess, higher

    def _main_key(self, spot: str) -> str:
        if not self.barred(spot, self.replacing):
            return spot_label(spot)
        return key("Back") if self.explained else key("Why?")

    def _tile(self, part: Group) -> Tile:
        game, player = self.game, self.player
        before = game.bets.get(player, {}).keys() | game.bets_before(player).keys()
        marked = not before.isdisjoint(spots_in(part))
        if not isinstance(part, str):
            labels = tuple(spot_label(spot) for spot in spots_in(part))
            return Tile(
                "", (say("Skip"), "1-3-5", "2-4-6") if part == PATTERNS[2] else labels, (), marked
            )
        _, pays, chance, _, _ = self.wager(part, None)
        label = spot_label(part)
        if self.barred(part, self.replacing):
            # Translators: in a tile, in small capitals: at most 9 letters. It is a third main bet.
            return Tile(label, ("-",), (say("Closed"),))
        if SPOTS[part].main:
            return Tile(label, (pays,), (say(_WHERE_RED_IS[part]), chance), marked)
        lines = tuple(label.rsplit(" ", 1)) if len(label) > TILE_LETTERS else (label,)
        return Tile("", (*lines, pays), (chance,), marked)


class Stake(SeatBetting):
    """A tap goes to the next chip size, and holding on goes through every stake."""

    repeats = True

    def __init__(self, parent: SeatBetting, spot: str, replacing: bool) -> None:
        super().__init__(parent.context, parent.player, parent)
        self.spot, self.replacing, player = spot, replacing, self.player
        self.replaced = {
            other: self.game.riding_stake(player, other)
            for other in self.game.bets.get(player, {})
            if replacing and SPOTS[other].main and other != spot
        }
        self.every = every_stake(self.game, player, spot)
        self.total = usual_stake(self.game, player, spot)
        self.chips = sorted({self.total, *chip_stakes(self.game, player, spot)})

    def screen(self) -> Screen:
        total = self.total
        less, more = total > self.every[0], total < self.every[-1]
        keys = (
            key("Less") * less,
            key("Done") if self._finishes() else key("Place") if total else key("No bet"),
            key("More") * more,
        )
        title = (
            after_name("would win {winnings}", winnings=self._winnings())
            if total
            else after_name("bets nothing")
        )
        return Screen(title, self.wager(self.spot, total), keys, self.tag)

    def board(self) -> Board:
        headline = say("{name}, how much on {spot}?", name=self.name, spot=spot_label(self.spot))
        detail = say(
            "A bet of {stake} wins {winnings} on {chance} of rolls: {meaning}.",
            stake=self.total,
            winnings=self._winnings(),
            chance=self.wager(self.spot, self.total).chance,
            meaning=spot_meaning(self.spot),
        )
        return Board(headline, detail, player=self.player, body=Mat(self.spot))

    def game_on_show(self) -> DiceGame:
        return self.game_with(self._stakes())

    def on_arrow(self, step: int) -> Next:
        return self._move(self.chips, step)

    def on_repeat(self, step: int) -> Next:
        return self._move(self.every, step)

    def on_select(self) -> Next:
        if not self.context.send(SetStakes(self.player, self._stakes())):
            return None
        slip = BetSlip(self.context, self.player, repeat_sides=self.replacing)
        return slip.on_select() if self._finishes() else slip

    def _finishes(self) -> bool:
        """True if this bet ends the seat's turn: it replaces last round's only side bet."""
        game, player = self.game, self.player
        before, now = (
            sum(not SPOTS[spot].main for spot in bets)
            for bets in (game.bets_before(player), game.bets.get(player, {}))
        )
        return bool(self.total) and not SPOTS[self.spot].main and (before, now) == (1, 0)

    def _move(self, among: list[int], step: int) -> Next:
        further = [total for total in among[::step] if (total - self.total) * step > 0]
        self.total = further[0] if further else self.total
        return None

    def _stakes(self) -> dict[str, int]:
        # Stakes apply in order. Removing the old main bet first would leave side bets with none.
        return {self.spot: self.total, **self.replaced}

    def _winnings(self) -> int:
        return int(self.total * self.game.rules.pays(self.spot))


class BetSlip(SeatBetting):
    """The seat's bets. Last round's side bets go on again, unless a new one is chosen."""

    def __init__(self, context: Context, player: str, repeat_sides: bool = False) -> None:
        super().__init__(context, player)
        game, placed = self.game, self.game.bets.get(player, {})
        self.again: Mapping[str, int] = {}
        if repeat_sides and placed and all(SPOTS[spot].main for spot in placed):
            self.again = game.repeatable(player, main=False)
        self.bets = {**placed, **self.again}
        self.sides = any(not SPOTS[spot].main for spot in game.open_spots(player))

    def screen(self) -> Screen:
        title = after_name(
            "has {chips} left", chips=self.game.chips[self.player] - sum(self.again.values())
        )
        if not self.bets:
            bet = "" if self.game.broke(self.player) else key("Bet")
            return Screen(title, Slip((), 0), (bet, key("Pass"), bet), self.tag)
        keys = (
            (key("Red, pair"), key("Done"), key("Patterns"))
            if self.sides
            else (key("Clear"), key("Done"), key("Add a bet"))
        )
        hint = say("Add a side bet?") if self.sides else ""
        return Screen(title, Slip(listed(self.bets), sum(self.bets.values()), hint), keys, self.tag)

    def board(self) -> Board:
        if not self.bets:
            return Board(say("{name}, no bet this round?", name=self.name), player=self.player)
        headline = (
            say("{name}, a side bet?", name=self.name)
            if self.sides
            else say("{name}, is that all?", name=self.name)
        )
        offered = (spots_in(RED_OR_PAIR), (), spots_in(PATTERNS)) if self.sides else ()
        return Board(
            headline, ", ".join(listed(self.bets)), player=self.player, body=Mat(offered=offered)
        )

    def game_on_show(self) -> DiceGame:
        return self.game_with(self.again)

    def on_arrow(self, step: int) -> Next:
        if self.sides:
            return ChooseSpot(
                self.context, self.player, RED_OR_PAIR if step < 0 else PATTERNS, self
            )
        return self.clear() if self.bets and step < 0 else self.add_main_bet()

    def on_select(self) -> Next:
        self.context.send(SetStakes(self.player, self.again))
        self.context.sound("turn")
        return self.send(SetDone(self.player))
