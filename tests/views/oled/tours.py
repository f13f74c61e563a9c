"""Walks through the table that between them reach every screen. Each yields names as it goes."""

from pathlib import Path
from tempfile import TemporaryDirectory

from hilo_device.app.devices import Submission
from hilo_device.console.scenes.attract import POSTER_SHOWS
from hilo_device.console.scenes.switch_on import FirstStart
from hilo_device.games import Roll
from hilo_device.games.dice.commands import KeyInRoll
from hilo_device.hal.events import DieShaken, PartStatus, ReaderStatus, Thrown
from hilo_device.hal.faults import Fault, Part
from hilo_device.table.commands import BUTTONS
from tests.support import people as do

NAMES = 'players = ["Zoë", "Bo", "Ångström-Nuñez the Third", "Éloïse", "Дмитрий", "李明", "Şükrü", "Łukasz"]\n'  # noqa: E501
BAR = NAMES + 'build = "bar"\n'


def home(start):
    table = start(BAR)
    for name in ("hi-lo", "hi-lo-in", "streak", "in-turns", "learn", "menu"):
        yield name, table
        table.press("higher")
    table.press("guess")
    yield "how-many", table
    do.dial(table, 3)
    yield "card-setup", table
    do.choose(table, "Rules")
    yield "house-rules", table
    table.press("back")
    yield "card-setup-2", table
    do.choose(table, "Names and bots")
    yield "seats", table
    do.choose(table, "Bo")
    yield "seat", table
    do.choose(table, "Change name")
    yield "regulars", table
    do.choose(table, "Edit the name")
    table.press("back", "back")
    yield "spell", table
    table.press("higher", "lower", "lower", "lower", "lower", "lower", "guess")
    yield "spell-2", table
    table.press("higher")
    yield "spell-3", table
    table.press("back", "higher", "higher", "higher")
    yield "spell-end", table
    table.press("higher")
    yield "spell-more", table
    table.wait(125)
    yield "attract-cards", table
    table.wait(33)
    yield "attract-dice", table


def cards(start):
    table = start(BAR, seed=4)
    do.start_cards(table)
    yield "first-deal", table
    table.wait(3)
    yield "guess", table
    table.press("guess")
    yield "answer", table
    table.down("peek")
    table.wait(0.1)
    yield "pod", table
    table.up("peek")
    table.press("lower" if do.hidden(table) > 7 else "higher")
    yield "bluff", table
    table.wait(3)
    yield "second-guess", table
    table.press("guess")
    yield "miss", table
    table.press("guess")
    yield "warning", table
    do.miss(table)
    yield "deck-passes", table
    table.press("guess")
    do.hit(table)
    yield "hit", table
    table.press("higher")
    yield "totals", table
    table.press("guess")
    table.hold("guess")
    yield "menu", table
    do.choose(table, "Undo the turn")
    yield "undo-asks", table
    table.press("lower")
    do.choose(table, "Coach", "Back to the game")
    table.press("guess")
    for _ in range(22):
        do.play_turn(table)
    yield "coach", table
    table.wait(125)
    yield "saver", table
    table.press("guess")
    do.play_until_stuck(table)
    yield "stuck", table
    do.choose(table, "Show the rest")
    yield "shown", table
    table.press("guess")
    yield "winner", table
    table.wait(1.5)
    yield "winner-2", table
    for page in range(4):
        table.wait(4)
        yield f"ending-{page + 1}", table
    table.wait(106)
    yield "leaders", table
    table.wait(POSTER_SHOWS)
    yield "record", table
    table.wait(1800)
    yield "dark", table
    table.press("guess", "guess")
    yield "same-people", table
    table.press("lower", "guess")
    table.wait(3)
    yield "new-group", table
    table.wait(1800)
    table.press("guess")
    yield "abandoned", table


def basic(start):
    table = start(NAMES, seed=2)
    do.start_cards(table, 8)
    do.menu(table, "Look at the card")
    yield "look", table
    table.press("lower", "guess")
    yield "answer", table
    table.down("guess")
    table.wait(1)
    yield "peek", table
    table.up("guess")
    table.wait(11)
    yield "countdown", table
    table.wait(9)
    do.menu(table, "Totals")
    yield "eight-totals", table
    table.press("guess")
    do.post(
        table, PartStatus(Part.STORAGE, Fault.DISK_FULL), PartStatus(Part.LOWER_BUTTON, Fault.STUCK)
    )
    yield "fault", table
    do.choose(table, "Faults")
    yield "faults", table
    table.press("guess")
    do.choose(table, "End the game")
    yield "end", table
    table.press("guess")
    yield "stopped", table


def real_deck(start):
    table = start(BAR)
    do.set_up(table, "cards")
    do.choose(table, "Deck", "Start")
    table.wait(3)
    yield "layout", table
    table.press("guess")
    yield "first-dealer", table
    table.press("guess", "guess")
    yield "answer", table
    table.press("guess")
    yield "sure", table
    table.press("guess", "guess", "guess", "higher", "guess", "higher")
    yield "which-card", table
    table.press("higher", "higher", "higher")
    yield "none-of-these", table
    table.press("guess")
    yield "mend", table
    do.choose(table, "Fix the piles")
    yield "in-hand", table
    table.press("guess")
    yield "other-pile", table
    table.press("guess")
    yield "fresh-card", table


def dice(start):
    table = start(BAR + '[dice]\nform = "casino"\nties = "ride"\nstarting_chips = 30')
    do.set_up(table, "dice", 2)
    table.press("lower", "lower", "lower")
    yield "setup", table
    do.choose(table, "Start")
    yield "first-bet", table
    table.press("guess")
    yield "stake", table
    table.press("guess")
    yield "slip", table
    table.press("lower")
    yield "red-or-pair", table
    table.press("higher")
    yield "red", table
    table.press("guess", "guess", "higher")
    yield "patterns", table
    table.press("higher")
    yield "skips", table
    table.press("guess", "guess")
    yield "done", table
    table.press("guess", "lower")
    yield "pass", table
    table.press("higher")
    do.bet(table, "lo", 30)
    table.press("guess")
    yield "ready", table
    table.roll(1, 2, 3)
    yield "too-soon", table
    table.press("guess")
    yield "throw", table
    do.post(table, ReaderStatus("refused", Fault.COCKED_DIE))
    yield "refused", table
    table.roll(2, 4, 4)
    yield "tie", table
    table.press("lower")
    yield "main-bet", table
    table.press("higher")
    yield "riding", table
    table.press("guess", "guess")
    yield "refill", table
    table.press("guess")
    do.menu(table, "Sit this round out")
    table.press("guess")
    table.unplug("reader")
    table.wait(3)
    yield "reader-gone", table
    table.press("lower", "lower", "guess")
    yield "key-in", table
    do.key_in(table, 4, 6)
    yield "long-shot", table
    table.wait(3)
    yield "paid", table
    table.press("higher")
    yield "one-seat", table
    do.choose(table, "Back")
    do.menu(table, "Last round's bets")
    yield "payments", table
    table.press("guess")
    do.choose(table, "Totals")
    yield "chips", table
    table.press("higher")
    yield "standings", table


def two_of_three(start):
    table = start("")
    do.set_up(table, "dice", 1)
    table.press("lower", "lower", "lower")
    yield "setup", table
    do.choose(table, "Start")
    do.bet(table, "hi")
    table.press("higher", "lower", "guess", "higher")
    yield "third-closed", table
    table.press("guess")
    yield "why", table


def match(start):
    table = start('build = "bar"\n[dice]\nrounds = 4')
    do.start_dice(table, 6)
    yield "first-round", table
    do.bet_and_lock(table, ("hi", 10), *[("lo", 2), ("in", 3)] * 2, ("hi", 1))
    for faces in ((1, 2, 6), (2, 3, 5)):
        table.roll(*faces)
        table.press("guess")
    table.roll(3, 3, 4)
    yield "run", table
    table.wait(3)
    yield "last-round", table
    table.press("guess")
    table.roll(6, 6, 1)
    yield "last-result", table
    table.press("guess")
    table.wait(1.5)
    yield "winner", table
    for page in range(4):
        table.press("higher")
        yield f"ending-{page + 1}", table
    table.press("guess")
    do.become_owner(table)
    do.choose(table, "Names", "Ban a name")
    yield "strike", table


def bank(start):
    table = start(BAR + '[dice]\nbank = "players"')
    do.start_dice(table, 2)
    yield "start", table
    do.bet(table, "hi", 60)
    table.press("guess")
    yield "bets", table
    table.press("guess")
    yield "throw", table
    table.roll(1, 2, 6)
    yield "paid", table
    table.wait(2.6)
    yield "next", table
    table.press("guess")
    yield "refill", table


def full_table(start):
    table = start(BAR)
    do.start_dice(table, 8)
    do.bet_and_lock(table, *[("hi", 5), ("lo", 2)] * 4)
    do.post(table, Thrown((1, 2), 5, table.loop.console.ticket, confirm=True))
    yield "reading", table
    table.wait(3)
    yield "paid", table
    table.press("guess")
    table.down("guess")
    table.wait(0.08)
    table.up("guess")
    table.wait(0.1)
    yield "tumbling", table


def mat(start):
    table = start(BAR + '[dice]\nform = "casino"')
    do.start_dice(table, "Real chips")
    yield "open", table
    table.press("guess")
    table.roll(1, 3, 5)
    yield "winners", table


def streak(start):
    def call(likelier):
        lower, higher = do.game(table).lower_and_higher
        table.press("higher" if (higher >= lower) == likelier else "lower")

    def lose():
        while do.game(table).runner:
            table.wait(1)
            call(likelier=False)
        table.wait(0.6)

    table = start(BAR, seed=3)
    table.press("higher", "higher", "guess")
    yield "first-card", table
    table.down("higher")
    table.wait(0.4)
    yield "turning", table
    table.up("higher")
    for _ in range(2):
        table.wait(1)
        call(likelier=True)
    table.wait(1)
    yield "right", table
    table.press("guess")
    yield "gone", table
    lose()
    yield "out", table
    table.wait(2)
    assert do.scene(table).asking
    yield "record", table
    table.press("higher", "guess")
    do.set_up(table, "streak", 2)
    do.choose(table, "Start")
    for name in ("ready", "ready-2"):
        yield name, table
        table.press("guess")
        lose()
        yield f"{name}-out", table
        table.wait(2)
    table.wait(6)
    yield "ranking", table


def owner(start):
    table = start(BAR + '[reader]\nkind = "pixels"')
    console = table.loop.console
    home, console.scene = console.scene, FirstStart(console.context)
    for name in ("at-home", "language", "in-a-bar"):
        table.press("higher")
        yield name, table
    console.scene = home
    do.menu(table, "Owner", "Set a PIN")
    table.press("guess", "higher")
    yield "pin", table
    table.press("guess", "guess", "guess")
    do.enter_pin(table, "0100")
    table.press(*["higher"] * 4)
    table.wait(3)
    yield "menu", table
    do.choose(table, "Hi-Lo settings", "Sip limit")
    yield "cap", table
    table.press("back", "back")
    do.choose(table, "Hi-Lo-In settings")
    table.press("higher", "higher")
    yield "paytable", table
    table.press("back")
    do.choose(table, "Pair the dice")
    do.post(table, DieShaken("a", "Pixel 41"))
    yield "pairing", table
    table.press("guess")
    do.choose(table, "Wipe the data")
    yield "wipe", table
    table.press("lower")
    do.choose(table, "Shut down")
    yield "shut-down", table


def owner_tools(start):
    table = start(
        BAR + '[venue]\nname = "The Crown"\ntime_zone = "UTC+1"\nline = "Quiz on Tuesdays at 8"'
    )
    table.wait(121)
    yield "venue", table
    table.press("guess")
    for table.date.true in (False, True):
        do.start_cards(table)
        do.play_turn(table)
        do.end_game(table)
    table.date.true = False
    do.become_owner(table)
    table.wait(3)
    do.choose(table, "Statistics")
    yield "figures", table
    table.press("guess")
    do.choose(table, "Date")
    for part in ("zone", "year", "month", "day", "hour", "minute", "sure"):
        yield part, table
        table.press("guess")
    yield "date-set", table
    table.press("guess")
    yield "date", table
    do.choose(table, "Copy the records")
    yield "drives", table
    table.press("guess")
    table.wait(3)
    yield "not-copied", table


def lessons(start):
    table = start(BAR)
    table.press("lower", "lower")
    for game in ("Hi-Lo", "Hi-Lo-In", "Streak"):
        table.press("guess")
        do.choose(table, game)
        page = 0
        while table.board.demo:
            page += 1
            yield f"{game.lower()}-{page}", table
            table.press("higher")


def no_clock(start):
    with TemporaryDirectory() as data, start(BAR, data=Path(data), no_clock=True) as table:
        do.start_cards(table)
        do.hit(table)
        table.off(20)
        yield "carry-on", table
        table.press("higher")
        yield "new-night", table
        table.press("guess")
        yield "sure", table


def standings(start):
    table = start('players = ["Zoë", "Éloïse"]\n[dice]\nrounds = 1\n[reader]\nkind = "keyed"')
    do.start_dice(table, 3)
    do.bet_and_lock(table, ("hi", 5), ("lo", 5), ("hi", 10))
    do.post(table, Submission(BUTTONS, KeyInRoll(Roll((1, 2), 6))))
    while not table.board.podium:
        table.press("guess")
    table.wait(6)
    while do.scene(table).asking:
        yield "record", table
        table.press("guess", "lower", "lower", "lower")
        yield "initials", table
        table.press(*["lower"] * 6)
    table.wait(4)
    yield "ending", table
    table.press("guess", "lower", "lower")
    yield "poster", table
    table.press("guess")
    yield "lists", table
    table.press("lower", "lower", "lower", "lower", "guess", "guess")
    yield "card", table
    for _ in range(3):
        table.hold("guess")
    table.press("higher", "higher", "guess", "lower", "lower", "lower")
    yield "by-name", table
    table.press("guess", "guess")
    yield "who-else", table


TOURS = (
    standings,
    no_clock,
    home,
    cards,
    basic,
    real_deck,
    dice,
    two_of_three,
    match,
    bank,
    full_table,
    mat,
    streak,
    owner,
    owner_tools,
    lessons,
)
