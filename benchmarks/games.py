"""The games that are measured, as the presses that people would make.

Each runs on a `TableDriver` or on `Hands`, and starts and ends on the first screen.
"""

from random import Random

from hilo_device.console.dialogs import Menu, Pick
from hilo_device.console.scenes.ending import Ending
from hilo_device.console.scenes.home import Home, ways_to_play
from hilo_device.games.cards.advice import bot_guess
from hilo_device.games.cards.bodies import Reveal
from hilo_device.games.cards.scenes.turn import Guessing, Stuck
from hilo_device.games.dice.advice import bot_stakes
from hilo_device.games.dice.scenes.betting import FirstBet, SeatBetting, Stake, chip_stakes
from tests.support import people as do

PLAYERS = 4
THINK, LOOK = 2.0, 5.0  # seconds before a decision, and over a result
ROUNDS = 9  # a match would end by itself at the next
CURSORS = {"guess": Guessing, "bet spot": FirstBet, "stake": Stake, "menu": Menu | Pick | Home}


def cursor_moved_by(table, button) -> str | None:
    """The cursor that this button would move now, if any."""
    if button not in ("lower", "higher"):
        return None
    return next((name for name, kind in CURSORS.items() if isinstance(do.scene(table), kind)), None)


def hi_lo(table, chance: Random) -> None:
    """To the last card. People guess as the bots would, and the dealer peeks on every turn."""
    do.start_cards(table, PLAYERS)
    while not isinstance(do.scene(table), Ending):
        if isinstance(do.scene(table), Stuck):
            do.choose(table, "Play on")
        card = do.hidden(table)
        guess = _guess(table, chance)
        table.hold("guess")
        do.answer(table, guess, card)
        if not isinstance(do.screen(table).body, Reveal):
            _guess(table, chance)
        table.wait(LOOK)
        table.press("guess")
    _leave_the_ending(table)


def stewards_game(table, chance: Random) -> None:
    do.start_dice(table, PLAYERS)
    _dice_rounds(table, chance)


def casino_game(table, chance: Random) -> None:
    do.set_up(table, "dice", PLAYERS)
    do.choose(table, "Game", "Start")
    assert do.game(table).rules.form == "casino"
    _dice_rounds(table, chance)


def streak(table, chance: Random) -> None:
    """One passer-by's run."""
    table.press(*["higher"] * ways_to_play().index(("streak", True)), "guess")
    while do.screen(table).keys[0] != "Again":
        table.press(chance.choice(("lower", "higher")))
        table.wait(LOOK)
    _leave_the_ending(table)


def menus(table, _: Random) -> None:
    """No game: once round the first screen, a game's set-up and the menu in play."""
    table.press(*["higher"] * do.screen(table).body.pages)
    do.set_up(table, "cards", PLAYERS)
    _once_round(table)
    table.press("guess")
    table.hold("guess")
    _once_round(table)
    do.choose(table, "End the game")
    table.press("guess", "guess")


GAMES = {"Hi-Lo": hi_lo, "Steward's Game": stewards_game, "Casino Game": casino_game}


def _once_round(table) -> None:
    table.press(*["higher"] * len(do.screen(table).body.rows))


def _guess(table, chance: Random) -> int:
    rank = bot_guess(do.game(table), chance.randrange)
    table.wait(THINK)
    do.pick_rank(table, rank)
    return rank


def _dice_rounds(table, chance: Random) -> None:
    """People bet as the bots would, to the nearest chip size. Every third round is a repeat."""
    for number in range(ROUNDS):
        if number:
            table.press("guess" if number % 3 == 2 else "lower")
        while not do.game(table).locked:
            table.wait(THINK)
            if isinstance(scene := do.scene(table), SeatBetting):
                game = do.game(table)
                for spot, stake in bot_stakes(game, scene.player, chance.randrange).items():
                    sizes = chip_stakes(do.game(table), scene.player, spot)[1:]
                    do.bet(table, spot, min(sizes, key=lambda size: abs(size - stake)))
                if table.board.player != scene.player:  # a side bet can finish the seat
                    continue
            table.press("guess")
        table.press("guess")
        table.wait(LOOK)
    do.menu(table, "End the game")
    table.press("guess")
    _leave_the_ending(table)


def _leave_the_ending(table) -> None:
    table.wait(LOOK)
    while do.screen(table).keys[2] == "Skip":  # a record asks for initials
        table.press("higher")
        table.wait(LOOK)
    table.press("guess")
    assert isinstance(do.scene(table), Home)
