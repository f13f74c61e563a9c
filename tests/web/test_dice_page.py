"""Hi-Lo-In in a phone's browser: the mat, the reveal, and what the table says about its reader."""

import re

import pytest
from playwright.sync_api import expect

from hilo_device.app.devices import Submission
from hilo_device.games.dice.commands import KeyInRoll
from hilo_device.games.dice.spots import Roll
from hilo_device.hal.events import ReaderStatus, Thrown
from hilo_device.hal.faults import Fault
from hilo_device.table.commands import BUTTONS
from tests.support.served import until

pytestmark = [pytest.mark.soak, pytest.mark.usefixtures("slow")]

KEYED = '[reader]\nkind = "keyed"'
CASINO = 'form = "casino"'
HI, LO, TIE = Roll((2, 4), 6), Roll((3, 5), 1), Roll((2, 4), 4)


@pytest.fixture
def play(serve, browse, phone):
    """play(dice settings, others): the table, Ann's browser, and the others' plain phones."""

    def start(dice="", *others, reader=KEYED, **options):
        table = serve(f"{reader}\n[dice]\n{dice}")
        ann = browse(table, "Ann", **options)
        phones = [phone(table, name) for name in others]
        ann.tap("Hi-Lo-In", ann.say("lobby.start")).reads(ann.say("dice.bet"))
        return table, ann, *(each.catch_up(table) and each for each in phones)

    return start


def throw(table, roll):
    until(lambda: table.game.locked)
    played = table.game.rounds
    table.loop.devices.inbox.put(Submission(BUTTONS, KeyInRoll(roll)))
    until(lambda: table.game.rounds > played)


def has(table, **stakes):
    until(lambda: table.game.bets.get("Ann", {}) == stakes)


def spot(guest, name):
    return guest.page.locator(f"[data-spot={name}] .spot")


def middle(button):
    button.tap(trial=True)
    box = button.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def touch(guest, kind, *points):
    """A real finger, which Playwright has only for a plain tap."""
    if not hasattr(guest, "devtools"):
        guest.devtools = guest.context.new_cdp_session(guest.page)
    fingers = [{"x": x, "y": y} for x, y in points]
    guest.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})


def test_any_bet_is_lowered_or_taken_back(play):
    table, ann = play(CASINO)
    ann.tap("Hi:", "Hi:", "Odd:", "Odd:", "Odd:", "Even:", "Doubles:")
    has(table, hi=12, odd=18, even=6, doubles=6)
    x, y = middle(spot(ann, "odd"))
    touch(ann, "touchStart", (x, y))
    touch(ann, "touchMove", (x, y + 40))
    touch(ann, "touchEnd")
    has(table, hi=12, odd=12, even=6, doubles=6)
    touch(ann, "touchStart", (x, y))
    has(table, hi=12, even=6, doubles=6)
    touch(ann, "touchEnd")
    ann.tap("Lower the bet on Hi")
    has(table, hi=6, even=6, doubles=6)
    ann.tap("Take chips back", "Even:")
    has(table, hi=6, doubles=6)
    ann.tap("Hi:").reads("You have 100 chips").tap("Lo:")
    has(table, lo=6)
    ann.tap("Clear", "Undo").reads("You have 94 chips")


@pytest.mark.parametrize("paytable", ["printed", "balanced"])
def test_the_chip_that_is_shown_is_what_a_tap_bets(play, paytable):
    table, ann = play(f'{CASINO}\npaytable = "{paytable}"')
    total = 0
    for chip in ann.page.locator(".from-rack:has(.round-chip)").all():
        chip.tap()
        total += int(chip.inner_text())
        ann.tap("Hi:")
        has(table, hi=total)
    assert total == 51
    # No In has steps of its own, so it shows the chip that it takes.
    shown = int(ann.tap("Bet 3 a tap").page.locator("[data-spot=no-in] .next").inner_text())
    ann.tap("No In:")
    has(table, hi=total, **{"no-in": shown})


@pytest.mark.parametrize("size", [(320, 568), (375, 553), (667, 331)], ids=str)
def test_the_casino_game_is_in_reach_and_a_stake_is_on_one_line(play, size):
    table, ann, *others = play(CASINO, "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", size=size)
    for other in others:
        other.does("stakes", stakes={"hi": 30, "straight": 25})
    ann.tap("Bet 30 a tap", "Hi:", "Straight:")
    has(table, hi=30, straight=30)
    assert ann.page.evaluate("document.documentElement.scrollHeight") <= size[1]
    buttons = ann.page.locator(".spot, .actions button")
    assert buttons.count() == 19 + 8
    out_of_reach = """(all) => all.filter((each) => {
      const {x, y, width, height} = each.getBoundingClientRect();
      const edges = [y + 4, y + height - 4];
      const seen = edges.map((at) => document.elementFromPoint(x + width / 2, at));
      return Math.min(width, height) < 44 || !seen.every((hit) => each.parentNode.contains(hit));
    }).map((each) => each.innerText)"""
    ann.button("Ready").tap(trial=True)
    assert buttons.evaluate_all(out_of_reach) == []
    lines = """(chip) => {
      const range = document.createRange();
      range.selectNodeContents(chip);
      return [chip.innerText, range.getClientRects().length];
    }"""
    assert spot(ann, "straight").locator(".round-chip").last.evaluate(lines) == ["30", 1]


def test_a_result_says_why_and_stays_until_its_owner_moves_on(play):
    table, ann, bo = play(CASINO, "Bo")
    bo.does("stakes", stakes={"lo": 3}).does("ready", on=True)
    ann.tap("Hi:", "Odd:", "Ready")
    throw(table, HI)
    bo.sees(lambda view: view["roll"])
    bo.does("stakes", stakes={"lo": 3})
    ann.reads("You win!").reads("+10 chips").reads("Hi: red above both whites.")
    ann.reads("You lead, with 110 chips")
    expect(ann.page.locator(".paid li")).to_have_text(["✓Hi+16", "✗Odd\N{MINUS SIGN}6"])
    ann.tap("Go on")
    bo.does("stakes", stakes={"lo": 6})
    expect(spot(ann, "lo")).to_have_attribute("aria-label", re.compile("Bo has 6"))
    # Even won too, but Ann had nothing on it.
    assert "even" in table.game.last.winners
    expect(ann.reads("You win 10 chips").page.locator(".result")).to_have_text(
        ["✓ +16", "✗ \N{MINUS SIGN}6"]
    )
    expect(ann.tap("Lo:").page.locator(".result")).to_have_count(0)


def test_a_tie_says_and_shows_what_rides(play):
    table, ann = play(f'{CASINO}\nties = "ride"\nstarting_chips = 6')
    ann.tap("Hi:", "Ready")
    throw(table, TIE)
    ann.reads("Your bet rides").reads("red matches a white").tap("Go on")
    ann.reads("You have 0 chips, and 6 riding")
    expect(spot(ann, "hi").locator(".rides:has(.lock)")).to_have_text("6 riding")
    expect(spot(ann, "hi")).to_have_attribute("aria-label", re.compile("Riding and locked: 6"))
    expect(ann.button("Lower the bet")).to_have_count(0)


def test_repeat_outlasts_a_pass_and_says_what_it_left_out(play):
    table, ann, bo = play(f"{CASINO}\nstarting_chips = 30", "Bo")
    bo.does("ready", on=True)
    ann.tap("Hi:", "Doubles:", "Even:", "Ready")
    throw(table, LO)
    bo.sees(lambda view: view["roll"])
    bo.does("stakes", stakes={"lo": 3}).does("ready", on=True)
    ann.tap("Go on", "Pass")
    throw(table, HI)
    ann.reads("Round 3").tap("Repeat").reads("Not repeated: Even. Too few chips")
    has(table, hi=6, doubles=6)


def test_a_third_main_bet_is_refused_with_its_reason(play):
    table, ann = play()
    ann.tap("Hi:", "Lo:").reads("Only two of these three").tap("In:").reads("could not lose")
    has(table, hi=5, lo=5)


def test_a_late_tap_on_roll_does_nothing(play):
    table, ann, bo = play("", "Bo", reader='[reader]\nkind = "table"')
    bo.does("ready", on=True)
    roll = middle(ann.tap("Hi:", "Ready").button("Roll"))
    touch(ann, "touchStart", roll)
    bo.catch_up(table)
    bo.does("roll")
    expect(ann.button("Go on")).to_be_visible()
    touch(ann, "touchEnd")
    expect(ann.page.locator(".landed .throw")).to_be_visible()
    ann.tap("Go on").reads("Place your bets")
    assert (table.game.rounds, table.state.play.done) == (1, frozenset())


def test_a_late_tap_on_ready_cannot_let_the_table_roll(play):
    table, ann = play(reader='[reader]\nkind = "table"')
    table.loop.devices.inbox.put(ReaderStatus("ready"))
    ready = middle(ann.tap("Hi:").button("Ready"))
    middle(ann.tap("Ready").button("Let the table roll"))
    ann.page.touchscreen.tap(*ready)
    ann.tap("Menu", "Back to the game")
    assert table.game.locked
    ann.tap("Let the table roll")
    until(lambda: table.game.rounds)


def test_phones_say_what_the_table_says_about_its_reader(play, browse):
    table, ann = play(reader="")
    watcher = browse(table, language="de")
    watcher.tap(watcher.say("join.watch"))
    post = table.loop.devices.inbox.put
    post(ReaderStatus("ready"))
    post(Thrown((2, 4), 6, None))
    ann.reads("Lock the bets first")
    ann.tap("Hi:", "Ready").reads("Anyone may throw the table's dice")
    post(ReaderStatus("refused", Fault.NOT_THREE_DICE))
    ann.reads("Throw all three again").reads("not three dice")
    expect(watcher.page.locator(".reader")).to_contain_text("drei Würfel")
    post(ReaderStatus("missing"))
    ann.reads("The dice reader is not connected").reads("Enter the roll with the table")


def test_the_first_round_has_a_line_of_help_and_the_second_has_none(play):
    table, ann = play("rounds = 2")
    ann.reads("Tap Lo, In or Hi").tap("Hi:").reads("Then tap Ready").tap("Ready")
    throw(table, LO)
    ann.reads("\N{MINUS SIGN}5 chips").tap("Go on").reads("Last round").tap("Hi:")
    expect(ann.page.locator(".tip")).to_have_count(0)
    ann.tap("Ready")
    throw(table, HI)
    ann.reads("+15 chips").tap("Go on").reads("That was the last round").reads("+10 chips")


def test_the_bank_goes_round_the_phones(serve, browse):
    table = serve(KEYED)
    ann, bo = browse(table, "Ann"), browse(table, "Bo")
    ann.tap("Hi-Lo-In").choose(**{"Who banks": "Players in turn"})
    ann.tap(ann.say("lobby.start")).reads("You have the bank")
    expect(spot(ann, "hi")).to_be_disabled()
    bo.reads("Ann has the bank.").tap("Bet 25 a tap", "Hi:", "Hi:")
    bo.tap("Ready").reads("Ann throws.")
    ann.reads("Your throw!")
    throw(table, HI)
    ann.reads("Your bank pays").reads("150 chips")
    bo.tap("Go on").reads("You have the bank")
    ann.tap("Go on").reads("Bo has the bank.")
    ann.tap("Take 150 free chips").reads("You have 100 chips.")
