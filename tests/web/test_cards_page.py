"""Hi-Lo on a phone: what each seat is told, and that the table fits any screen.

With HILO_PHONE_PICTURES=FOLDER, the screens that are measured are saved there to be looked at.
"""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from hilo_device.app.devices import Submission
from hilo_device.games.cards.rules import true_answer
from hilo_device.table.commands import BUTTONS
from hilo_device.table.ending import EndGame
from tests.support.served import Phone, until

TEXT_FAULTS = Path(__file__).with_name("text_faults.js").read_text(encoding="utf-8")
LAYOUT_FAULTS = """(mayScroll) => {
  const faults = [], page = document.documentElement;
  if (page.scrollWidth > page.clientWidth) faults.push("it scrolls sideways");
  if (!mayScroll && page.scrollHeight > page.clientHeight) faults.push("it scrolls");
  const parts = [...document.querySelectorAll(".pile, .dealt, .stake, .to-play, .middle .tip")];
  if (!mayScroll) parts.push(...document.querySelectorAll(".actions button"));
  const boxes = parts.map((part) => [part.className, part.getBoundingClientRect()]);
  for (const [at, [name, a]] of boxes.entries()) {
    if (name.includes("pile") && Math.min(a.width, a.height) < 44) faults.push(`small: ${name}`);
    for (const [other, b] of boxes.slice(at + 1)) {
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (across > 1 && down > 1) faults.push(`${name} lies on ${other}`);
    }
  }
  return faults;
}"""
# Width, height, and the size of text as a percentage.
SCREENS = [(320, 568, 100), (390, 700, 100), (568, 320, 100), (844, 390, 100), (390, 700, 200)]


@pytest.fixture
def deal(mocker):
    """deal(cards): the table deals these in order."""

    def stack(cards):
        mocker.patch("hilo_device.table.change.Change.draw", side_effect=[*cards, *[13] * 9])

    return stack


def start(table, host, **choices):
    if isinstance(host, Phone):
        host.catch_up(table)
        host.does("start", game="cards", choices=choices, bots=0, first=0)
    else:
        host.choose(**{host.say["lobby.dealer"]: "Ann"}).tap(host.say("lobby.start"))
    until(lambda: table.state.play)


def turn(table, phones, *guesses):
    """Play one card on phones with no browser."""
    card = table.state.play.hidden
    guesser, dealer = phones[table.game.guesser], phones[table.game.dealer]
    for at, rank in enumerate(guesses):
        guesser.catch_up(table)
        guesser.does("guess", rank=rank)
        if not at:
            dealer.catch_up(table)
            dealer.does("answer", said=true_answer(rank, card) or "right")


def test_the_stakes_are_what_a_turn_can_cost(serve, phone, deal):
    deal([9])
    table = serve()
    ann, bo = phone(table, "Ann"), phone(table, "Bo")
    bo.does("points", on=True)
    start(table, ann, **{"cards.quick": True})
    asked = bo.catch_up(table)["turn"]
    assert asked["toPlay"] == 13
    assert asked["stakes"] == {"hit": [1, 13, "sips"], "miss": [1, 11, "points"]}
    turn(table, {"Ann": ann, "Bo": bo}, 7)
    told = bo.catch_up(table)["turn"]
    assert told["stakes"] == {"hit": [8, 13, "sips"], "miss": [1, 5, "points"]}


def test_a_guesser_who_cannot_miss_has_nothing_at_stake(serve, phone, deal):
    deal([13])
    table = serve('[cards]\npreset = "screw-the-dealer"')
    phones = {name: phone(table, name) for name in ("Ann", "Bo")}
    start(table, phones["Ann"])
    turn(table, phones, 12)
    assert phones["Bo"].catch_up(table)["turn"]["stakes"] == {"hit": [5, 5, "sips"], "miss": None}


@pytest.mark.soak
def test_each_seat_is_told_its_own_result(serve, browse, deal):
    deal([9, 4, 2])
    table = serve("[cards]\nnightly_cap = 3")
    ann, bo, cy = (browse(table, name) for name in ("Ann", "Bo", "Cy"))
    board = browse(table, size=(1280, 720), path=f"/board/{table.code}")
    picture(cy.reads("Guess its rank"), "lobby")
    start(table, ann)
    assert ann.reads("Only you may look").peek() == 9
    expect(ann.page.locator(".tip, .peek .face")).to_have_count(0)
    cy.reads("Play along").pile(9).reads("You have called Nine")
    picture(cy, "called")
    bo.reads("Tap your guess").pile(7)
    ann.tap("Higher")
    picture(board.reads("higher than Seven").reads("8\N{EN DASH}13 sips"), "board")
    expect(bo.button("Three,")).to_have_attribute("aria-label", "Three, 3 left, ruled out")
    bo.pile(13).reads("Missed by 4").reads("3 sips and 1 point").reads("Place 3 of 3")
    bo.reads("Bo has reached the sip limit").tap("Go on")
    picture(cy.reads("You called it!"), "right-call")
    cy.goes_on_to("Your guess")
    bo.pile(1)
    cy.reads("+ the deck").pile(7)
    ann.tap("Lower")
    picture(cy.pile(2).reads("You take the deck"), "takes-deck")
    picture(ann.reads("You pass the deck!"), "passes-deck")
    picture(bo.reads("Your call, Ace, was wrong"), "wrong-call")


@pytest.mark.soak
def test_the_coach_outlasts_a_reload(serve, browse, phone):
    table = serve()
    ann, bo = phone(table, "Ann"), browse(table, "Bo")
    start(table, ann)
    bo.reads("Your guess").tap("Menu").page.get_by_role("switch", name="Coach").tap()
    bo.page.reload()
    bo.reads("★23%")


@pytest.mark.soak
@pytest.mark.parametrize(
    ("mercy", "said", "owed"),
    [
        (False, "Ann gives up, and shows the cards left. Ann takes 108 points", "237 points"),
        (True, "Mercy for Ann: the cards left do not count", "129 points"),
    ],
)
def test_the_ending_says_how_it_came_and_each_unit(mercy, said, owed, serve, browse, phone, deal):
    cards = sorted([*range(1, 11)] * 3)
    deal(cards)
    table = serve()
    phones = {name: phone(table, name) for name in ("Ann", "Bo")}
    start(table, phones["Ann"])
    for card in cards:
        turn(table, phones, card)
    watcher = browse(table).tap("Just watch").reads("Ann is stuck")
    picture(watcher, "stuck")
    phones["Ann"].catch_up(table)
    phones["Ann"].does("concede", mercy=mercy)
    if not mercy:
        picture(watcher.reads("Ann gives up"), "gave-up")
    watcher.reads(said).reads(f"36 sips and {owed}").reads("0 sips").reads("reached the sip limit")
    picture(watcher, f"ending-{mercy}")


@pytest.mark.soak
def test_a_closed_games_scores_keep_their_units_after_a_reload(serve, browse, phone, deal):
    deal([9, 4])
    table = serve("[cards]\nnightly_cap = 3")
    ann, bo = phone(table, "Ann"), browse(table, "Bo")
    start(table, ann)
    bo.reads("Your guess").pile(7).reads("You said")
    ann.catch_up(table)
    ann.does("answer", said="higher")
    bo.reads("Guess again").pile(13).reads("Missed by 4")
    table.loop.devices.inbox.put(Submission(BUTTONS, EndGame()))
    ann.sees(lambda view: not view["game"])
    bo.page.reload()
    expect(bo.page.locator(".ranking").first.locator("li > b")).to_have_text(
        ["0 sips", "3 sips and 1 point"]
    )


def picture(guest, name):
    if folder := os.environ.get("HILO_PHONE_PICTURES"):
        guest.page.screenshot(path=f"{folder}/cards-{name}.png")


@pytest.mark.soak
@pytest.mark.usefixtures("slow")
@pytest.mark.parametrize("language", ["en", "de", "es", "fr", "pl", "uk"])
def test_the_table_fits_upright_on_its_side_and_with_large_text(language, serve, browse, deal):
    deal([9, 4, 2])
    table, faults = serve("[cards]\ncoach = true\n[idle]\nmove_after = 600"), {}
    ann, bo = (browse(table, name, language=language) for name in ("Ann", "Bo"))
    say = ann.say

    def measure(name, guest):
        for width, height, text in SCREENS:
            guest.page.set_viewport_size({"width": width, "height": height})
            guest.page.evaluate(f"document.documentElement.style.fontSize = '{text}%'")
            at = f"{language}-{name}-{width}-{text}"
            found = guest.page.evaluate(LAYOUT_FAULTS, text > 100)  # large text may scroll
            found += guest.page.evaluate(TEXT_FAULTS)
            faults.update({at: found} if found else {})
            picture(guest, at)
        guest.page.evaluate("document.documentElement.style.fontSize = ''")

    start(table, ann)
    measure("guess", bo.reads(say("cards.guess.you")))
    bo.pile(7)
    measure("answer", ann.reads(say("cards.answer")))
    if not table.game.told:  # or else the table has answered for a dealer so slow
        ann.tap(say("cards.said.higher"))
    measure("miss", bo.pile(13).reads(say("cards.missedBy")))
    bo.page.locator(".actions button").tap()
    bo.pile(7)
    ann.tap(say("cards.said.lower"))
    measure("at-risk", bo.reads(say("cards.lower.you")))
    assert not faults, "\n".join(f"{at}: {found}" for at, found in faults.items())
