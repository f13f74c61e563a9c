"""What the page does for every game: taps, menus, names, the reveal, and fitting the screen."""

import json
from io import BytesIO

import pytest
from fontTools.ttLib import TTFont
from playwright.sync_api import expect

from hilo_device.app.devices import Submission
from hilo_device.games.dice.commands import Lock, RollDice
from hilo_device.mqtt.status import BrokerStatus
from hilo_device.table.commands import BUTTONS
from hilo_device.table.ending import EndGame
from tests.support.served import until
from tests.web.test_language_screens import TEXT_FAULTS
from tests.web.test_records import RECORDS
from tests.web.test_screens import FAULTS

ROLLS_ITSELF = '[reader]\nkind = "table"'
FLAGS = "Bo 🇺🇦🇺🇦🇺🇦🇺🇦🇺🇦🇺🇦🇺🇦🇺🇦🇺🇦🇺🇦"
ALIKE = ("Christopher", "Christophine", "Maximiliana One", "Maximiliana Two", "Bot Al", "Bot Bea")
LISTEN = """
  window.heard = { notes: 0, buzzes: 0 };
  navigator.vibrate = () => ++heard.buzzes;
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (at) { heard.notes++; start.call(this, at); };
"""


@pytest.fixture
def dice(serve, browse, phone, slow):
    """Ann has a browser, and has bet on Hi. Bo is the host."""
    table = serve(ROLLS_ITSELF)
    ann, bo = browse(table), phone(table, "Bo")
    ann.sit("Ann")
    bo.catch_up(table)
    bo.does("start", game="dice", choices={}, bots=0).does("ready", on=True)
    ann.tap("Hi:", "Ready")
    until(lambda: table.game.locked)
    bo.catch_up(table)
    return table, ann, bo


def start_cards(table, host):
    """The host deals, so the second to sit guesses."""
    host.catch_up(table)
    host.does("start", game="cards", choices={}, bots=0, first=0)


@pytest.mark.soak
def test_a_finger_that_came_down_on_roll_does_not_press_what_replaces_it(dice):
    table, ann, bo = dice
    ann.button("Roll").hover()
    ann.page.mouse.down()
    bo.does("roll")
    ann.page.locator(".landed .actions button:not([data-unread])").wait_for()
    ann.page.mouse.up()
    expect(ann.page.locator(".landed")).to_be_visible()
    ann.tap("Go on")
    expect(ann.page.locator(".landed")).to_have_count(0)
    assert table.game.rounds == 1


@pytest.mark.soak
@pytest.mark.usefixtures("slow")
def test_a_button_acts_only_once_it_could_have_been_read(serve, browse):
    ann = browse(serve(), "Ann")
    opened = ann.page.evaluate("""async () => {
      const click = (text) =>
        [...document.querySelectorAll("button")].find((b) => b.textContent === text).click();
      const title = () => document.querySelector("h1").textContent;
      const wait = () => new Promise((done) => setTimeout(done, 500));
      await wait();
      click("Menu");
      click("How to play");
      const atOnce = title();
      await wait();
      click("How to play");
      return [atOnce, title()];
    }""")
    assert opened == ["Menu", "How to play"]


@pytest.mark.soak
def test_a_result_stays_whatever_others_do_and_the_next_one_recalls_it(dice):
    table, ann, bo = dice
    bo.does("roll")
    result = ann.page.locator(".landed h1").inner_text()
    bo.does("stakes", stakes={"lo": 5}).does("ready", on=True)
    ann.page.wait_for_timeout(4000)  # an onlooker's would have closed
    expect(ann.page.locator(".landed h1")).to_have_text(result)
    for command in (Lock(), RollDice()):
        table.loop.devices.inbox.put(Submission(BUTTONS, command))
    ann.reads(f"Before that: {result}")


@pytest.mark.soak
@pytest.mark.usefixtures("slow")
def test_a_menu_stays_open_says_when_it_is_your_turn_and_back_closes_it(serve, browse, phone):
    table = serve()
    ann, bo = browse(table), phone(table, "Bo")
    ann.sit("Ann")
    address = ann.tap("Menu", "How to play").page.url
    start_cards(table, bo)
    ann.reads("It is your turn")
    expect(ann.page.locator("h1")).to_have_text("How to play")
    ann.page.go_back()
    expect(ann.page.locator(".playing .prompt.mine")).to_be_visible()
    assert (ann.page.url, table.game.guesses) == (address, ())
    ann.tap("Menu", "Back to the game")
    ann.page.wait_for_function("() => history.state === null")


@pytest.mark.soak
@pytest.mark.usefixtures("slow")
def test_a_blank_name_is_asked_for_and_a_name_can_be_changed(serve, browse, phone):
    table = serve()
    ann, bo = browse(table), phone(table, "Bo")
    ann.page.get_by_label("Your name").fill("  ")
    ann.tap("Sit down").reads("Type a name")
    assert len(table.loop.table.view.gathered) == 1

    def rename(name):
        ann.tap("Menu", "Change your name").page.get_by_label("Your name").fill(name)
        return ann.tap("Save name")

    ann.sit("Ann")
    rename("Anna")
    bo.sees(lambda view: view["seats"][-1]["name"] == "Anna")
    start_cards(table, bo)
    rename("bo").reads("That name is taken").tap("Back")
    rename("Annie")
    bo.sees(lambda view: view["seats"][-1]["name"] == "Annie")
    expect(ann.page.locator(".playing header bdi")).to_have_text("Annie")


@pytest.mark.soak
@pytest.mark.usefixtures("slow")
def test_sound_is_off_until_asked_for_and_is_remembered(serve, browse):
    ann = browse(serve(), "Ann")
    ann.context.add_init_script(LISTEN)
    ann.page.reload()
    heard = ann.tap("Add a player").page.evaluate("heard")
    assert heard["buzzes"]
    assert not heard["notes"]
    ann.page.get_by_role("switch", name="Sound").tap()
    ann.page.reload()
    assert ann.tap("Hi-Lo-In", "Add a player").page.evaluate("heard.notes")


@pytest.mark.soak
@pytest.mark.usefixtures("slow")
def test_eight_seats_are_told_apart_on_the_narrowest_phone(serve, browse, phone):
    table = serve()
    ann = browse(table, size=(320, 568))
    host, *_ = (phone(table, name) for name in (*ALIKE, FLAGS))
    ann.sit("Ann")
    start_cards(table, host)
    names = ann.page.locator(".seats bdi")
    expect(names).to_have_count(8)
    ann.page.evaluate("document.fonts.ready.then(() => true)")
    shown = names.all_inner_texts()
    assert len(set(shown)) == 8
    assert shown[6].count("🇺") == shown[6].count("🇦")
    cut = names.evaluate_all("all => all.map((name) => name.scrollWidth > name.clientWidth)")
    assert not any(cut[:6])


@pytest.mark.soak
@pytest.mark.usefixtures("slow")
@pytest.mark.parametrize("game", ["cards", "dice"])
def test_on_its_side_and_with_large_text_nothing_lies_under_the_buttons(game, serve, browse, phone):
    table = serve()
    ann, bo = browse(table, size=(667, 331)), phone(table, "Bo")
    ann.sit("Ann")
    bo.catch_up(table)
    bo.does("start", game=game, choices={}, bots=0, first=0)
    body, actions = (ann.page.locator(f".playing {each}") for each in (".body", "footer"))
    assert body.bounding_box()["width"] <= actions.bounding_box()["x"] + 1
    assert ann.page.evaluate("document.documentElement.scrollHeight") == 331
    assert ann.page.evaluate(FAULTS) == []

    ann.page.set_viewport_size({"width": 390, "height": 700})
    ann.context.new_cdp_session(ann.page).send("Page.setFontSizes", {"fontSizes": {"standard": 24}})
    ann.page.wait_for_function("() => getComputedStyle(document.body).fontSize === '24px'")
    assert ann.page.evaluate(FAULTS) + ann.page.evaluate(TEXT_FAULTS) == []


@pytest.mark.soak
def test_the_ending_names_the_winner_your_place_and_the_unit(dice):
    table, ann, bo = dice
    bo.does("roll")
    ann.tap("Go on")
    table.loop.devices.inbox.put(Submission(BUTTONS, EndGame()))
    ann.reads("Ann wins!").reads("Bo can start the next game")
    expect(ann.page.locator(".ranking .me").first).to_contain_text("chips")


@pytest.mark.soak
@pytest.mark.usefixtures("slow")
def test_the_board_fits_a_tv_with_eight_seats_and_every_record(serve, browse, phone):
    table = serve()
    for name in (*ALIKE, FLAGS, "Ann"):
        phone(table, name)
    board = browse(table, size=(1920, 1080), path=f"/board/{table.code}")
    table.loop.devices.inbox.put(BrokerStatus(True, None, 3, RECORDS, RECORDS))
    expect(board.page.locator(".records li")).to_have_count(2 * len(RECORDS))
    assert board.page.evaluate("document.documentElement.scrollHeight") == 1080
    assert board.page.evaluate("parseFloat(getComputedStyle(document.body).fontSize)") >= 24


def test_a_font_is_cut_down_to_its_languages_letters(serve, browse):
    page = browse(serve(), language="uk").page
    fetch = "async (url) => [...new Uint8Array(await (await fetch(url)).arrayBuffer())]"
    woff = bytes(page.evaluate(fetch, "/in/uk/web/page/slab.woff"))
    letters = {chr(code) for code in TTFont(BytesIO(woff)).getBestCmap()}
    assert set("Aé7Їж") <= letters
    assert "Ω" not in letters
    assert len(woff) < 25_000


@pytest.mark.soak
@pytest.mark.usefixtures("slow")
def test_the_lobby_teaches_the_game_that_the_host_picks(serve, browse):
    table = serve()
    ann, bo = browse(table, "Ann"), browse(table, "Bo")
    ann.tap("Hi-Lo-In")
    expect(bo.page.locator(".lesson")).to_contain_text("Hi-Lo-In:")
    assert bo.page.locator(".lesson .picture").count() >= 3


def test_only_the_host_picks_the_game_and_only_one_that_exists(serve, phone):
    table = serve()
    ann, bo = phone(table, "Ann"), phone(table, "Bo")
    for sender, game in ((ann, "dice"), (bo, "cards"), (ann, "chess")):
        sender.socket.send(json.dumps({"do": "pick", "game": game}))
        sender.does("rename", name=game)
    bo.sees(lambda view: view["seats"][0]["name"] == "chess")
    assert bo.view["picked"] == "dice"


def test_a_phone_is_renamed_on_the_ending(serve, phone):
    table = serve(f"{ROLLS_ITSELF}\n[dice]\nrounds = 1")
    ann = phone(table, "Ann").does("start", game="dice", choices={}, bots=0)
    ann.does("stakes", stakes={"hi": 5}).does("ready", on=True).does("roll")
    ann.sees(lambda view: view["ending"])
    ann.does("rename", name="Anna").sees(lambda view: view["seats"][0]["name"] == "Anna")
    ann.does("rematch")
    assert [seat.name for seat in table.state.seats] == ["Anna"]
