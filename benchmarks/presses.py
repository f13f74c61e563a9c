"""Counts the presses that six seeded players need. Run it with `make bench-presses`."""

from pathlib import Path
from random import Random
from statistics import mean
from tempfile import TemporaryDirectory

from hilo_device.games.cards.rules import true_answer
from hilo_device.games.dice.commands import Lock, RollDice, SetStakes, StartDice
from hilo_device.settings.parsing import parse_settings
from hilo_device.sim.driver import TableDriver
from hilo_device.table.commands import BUTTONS
from hilo_device.table.ending import EndGame
from hilo_device.table.regulars import SeatRegulars
from tests.support import people as do

NAMES = ("Sarah", "Mike", "Jess", "Tom", "Priya", "Dave")
MAINS = ("hi", "lo", "in")
SIDES = (
    *("no-hi", "no-lo", "no-in", "doubles", *(f"red-{face}" for face in range(1, 7))),
    *("straight", "odd", "even", "skip-straight", "skip-odd", "skip-even"),
)
SEEDS = range(10)


class CountingTable(TableDriver):
    presses = 0
    selections = 0  # the presses of GUESS

    def down(self, button):
        self.presses += 1
        self.selections += button == "guess"
        super().down(button)

    def set_stake(self, stake):
        while do.screen(self).body.stake != stake:
            self.press("higher" if do.screen(self).body.stake < stake else "lower")
        self.press("guess")


def six_at(settings, *first):
    table = CountingTable(parse_settings(settings))
    table.press(*first, "guess", "higher", "higher", "higher", "guess")
    return table


def names():
    with six_at("") as table:
        before = table.presses
        do.choose(table, "Names and bots")
        for name in NAMES:
            table.press("guess", "guess")
            do.spell(table, name)
        do.choose(table, "Done")
        assert do.screen(table).body.note == ", ".join(NAMES)
        return table.presses - before


def regulars(known, company):
    """From the first screen to the first deal, for five of `known` regulars who came last week.

    Unless they are `company`, they have never played together, so each must be looked for.
    """
    five = NAMES[:5]
    others = [f"{chr(ord('A') + n % 26)}-{n}" for n in range(known - len(five))]
    groups = [five] if company else [(name,) for name in five]
    groups += [others[at : at + 5] for at in range(0, len(others), 5)]
    with TemporaryDirectory() as data, CountingTable(parse_settings(""), Path(data)) as table:
        core = table.loop.table
        for group in groups:
            first = group[0]
            for command in (
                *(SeatRegulars("dice", tuple(group)), StartDice()),
                *(SetStakes(first, {"hi": 1}), Lock(), RollDice(), EndGame()),
            ):
                assert core.submit(BUTTONS, command), command
        table.off(7 * 24)
        table.wait(2)
        while do.screen(table).title != "Choose a game":
            table.press("guess")
        before = table.presses
        table.press("guess", "higher")
        for name in five:
            do.pick_regular(table, name)
        do.choose(table, "Done", "Start")
        assert do.game(table).players == five
        return table.presses - before


def hi_lo(start, seed):
    """From the first screen to the ending, leaving out the presses that only move a cursor."""
    with CountingTable(parse_settings(""), seed=seed) as table:
        do.set_up(table, "cards", len(NAMES))
        do.choose(table, start)
        answers = 0
        while "Game over" not in table.headline:
            if not any(do.screen(table).keys):
                table.wait(0.5)
            elif "higher or lower?" in table.headline:
                table.hold("guess")
                told = true_answer(do.game(table).guesses[0], do.hidden(table))
                table.press(told or "guess")
                answers += bool(told)
            else:
                table.press("guess")
        return table.selections + answers


def wish(chance, casino, last, new_stakes):
    """A seat's bets, each on another spot than last time."""
    bets = {}
    for number, spots in enumerate((MAINS, SIDES) if casino else (MAINS,)):
        spot = chance.choice([spot for spot in spots if spot not in last])
        sizes = (2, 4, 6) if spot == "no-in" else (1, 2, 5) if number else (5, 10, 20)
        sizes = (6, 9, 15) if casino and spot in ("hi", "lo") else sizes
        bets[spot] = chance.choice(sizes) if new_stakes or not last else None
    return bets


def rounds(casino, new_stakes, seed):
    """The presses of the first round and of the second, each up to the lock."""
    chance, counts = Random(seed), []
    form = "casino" if casino else "steward"
    with six_at(f'[dice]\nform = "{form}"\nstarting_chips = 500', "higher") as table:
        table.press("guess")
        wishes = [{}] * len(NAMES)
        for number in range(2):
            wishes = [wish(chance, casino, last, new_stakes) for last in wishes]
            before = table.presses
            table.press(*["lower"] * number)
            for bets in wishes:
                for spot, stake in bets.items():
                    do.pick_spot(table, spot)
                    seat = table.board.player
                    table.set_stake(stake or do.screen(table).body.stake)
                if table.board.player == seat:
                    table.press("guess")
            table.press("guess")
            counts.append(table.presses - before)
            game = table.board.game
            assert game.locked
            assert [list(game.bets[player]) for player in game.players] == [*map(list, wishes)]
            table.roll(1, 2, 6)
            table.wait(3)
    return counts


def measure(seeds=SEEDS):
    def average(casino, new_stakes, number):
        return mean(rounds(casino, new_stakes, seed)[number] for seed in seeds)

    return {
        "Six names": names(),
        "Five regulars of 30": regulars(30, company=True),
        "Five regulars of 300": regulars(300, company=True),
        "Five regulars of 30, never together before": regulars(30, company=False),
        "Hi-Lo, whole, besides moving the cursor": max(hi_lo("Start", seed) for seed in seeds),
        "Hi-Lo, quick, besides moving the cursor": max(hi_lo("Quick game", seed) for seed in seeds),
        "Steward's, first round": average(False, True, 0),
        "Steward's, new spots": average(False, False, 1),
        "Steward's, new spots and stakes": average(False, True, 1),
        "Casino, first round": average(True, True, 0),
        "Casino, new spots": average(True, False, 1),
        "Casino, new spots and stakes": average(True, True, 1),
    }


if __name__ == "__main__":
    print("| Six people | Presses |\n| --- | --: |")
    for task, presses in measure().items():
        print(f"| {task} | {presses:.0f} |")
