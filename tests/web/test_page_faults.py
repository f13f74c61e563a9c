"""What real phones do to a page, as far as Chromium can be made to do it."""

import pytest
from playwright.sync_api import expect

from hilo_device.app.devices import Submission
from hilo_device.table.commands import BUTTONS
from hilo_device.table.phones import FreeSeat
from tests.support.served import until

pytestmark = [pytest.mark.soak, pytest.mark.usefixtures("slow")]

HIDE = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
TAP_ROLL_AS_IT_APPEARS = """() => new MutationObserver((_, observer) => {
  const live = [...document.querySelectorAll("button:not([aria-disabled])")];
  const roll = live.find((button) => button.textContent.startsWith("Roll"));
  if (!roll) return;
  observer.disconnect();
  roll.click();
  window.tapped = true;
}).observe(document.body, { subtree: true, childList: true, attributes: true })"""


class Line:
    """The page's sockets, with a way to lose what either end says while they stay open."""

    def __init__(self, guest):
        self.sockets, self.sent, self.deaf, self.mute = [], [], set(), False
        guest.page.route_web_socket("**/socket*", self._connect)
        guest.page.reload()

    def _connect(self, page):
        self.sockets.append(page)
        if self.mute:
            return
        server = page.connect_to_server()
        page.on_message(lambda text: (self.sent.append(text), server.send(text)))
        server.on_message(lambda text: page in self.deaf or page.send(text))


def betting(table, browse):
    ann = browse(table, "Ann").tap("Hi-Lo-In", "Start").reads("Place your bets")
    return ann.tap("Hi:", "Hi:").reads("You have 90")


def test_a_reload_and_a_power_cut_keep_the_seat(serve, browse, tmp_path):
    table = serve(data=tmp_path)
    ann, port = betting(table, browse), table.port
    ann.page.goto(f"http://hilo.test:{port}/")
    assert ann.reads("You have 90").page.evaluate("document.cookie") == ""
    table.close()
    ann.reads("Reconnecting")
    table = serve(data=tmp_path, port=port)
    ann.reads("The game has been waiting").tap("Go on", "Lo:")
    until(lambda: table.game.bets == {"Ann": {"hi": 10, "lo": 5}})


def test_a_socket_that_goes_deaf_is_replaced_and_its_move_lands_once(serve, browse):
    table = serve()
    ann = betting(table, browse)
    line = Line(ann)
    ann.reads("You have 90").tap("Clear").button("Undo").tap(trial=True)
    line.deaf.add(line.sockets[-1])
    ann.tap("Undo").reads("You have 90")
    expect(ann.button("Clear")).to_be_enabled()
    assert (sum('"undo"' in text for text in line.sent), len(line.sockets)) == (2, 2)
    assert table.game.bets == {"Ann": {"hi": 10}}


def test_a_socket_that_never_speaks_is_given_up(serve, browse):
    ann = betting(serve(), browse)
    line = Line(ann)
    ann.reads("You have 90")
    line.mute = True
    line.sockets[-1].close()
    while len(line.sockets) < 2:
        ann.page.wait_for_timeout(50)
    ann.reads("Reconnecting")
    line.mute = False
    expect(ann.button("Ready")).to_be_enabled()


def test_a_hidden_page_has_no_socket_and_shows_no_card_and_wakes_at_once(serve, browse, phone):
    table = serve()
    ann, bo = browse(table, "Ann"), phone(table, "Bo")
    ann.choose(**{"First dealer": "Ann"}).tap("Start").button("Hold to see").hover()
    face = ann.page.locator(".card.face")
    expect(face).to_have_count(0)
    ann.page.mouse.down()
    expect(face).to_have_count(1)
    ann.page.evaluate(HIDE, True)
    expect(face).to_have_count(0)
    bo.sees(lambda view: view["game"] and view["host"] == 1)
    bo.does("guess", rank=7)
    ann.page.evaluate(HIDE, False)
    ann.reads("Bo says Seven")


def test_a_blocked_socket_is_explained_with_no_reload(serve, browse):
    guest, loads = browse(serve()), []
    guest.page.route_web_socket("**/socket*", lambda page: page.close())
    guest.page.reload()
    guest.page.on("load", loads.append)
    guest.reads("Private Relay")
    assert loads == []


def test_ten_tabs_all_follow_the_table(serve, browse):
    ann = betting(serve(), browse)
    tabs = [ann.context.new_page() for _ in range(9)]
    for tab in tabs:
        tab.goto(ann.page.url)
    ann.tap("Lo:")
    for tab in tabs:
        expect(tab.locator("main")).to_contain_text("You have 85")


def test_a_double_tap_is_one_move(serve, browse):
    table = serve('[reader]\nkind = "table"')
    ann = betting(table, browse)
    ann.page.evaluate(TAP_ROLL_AS_IT_APPEARS)
    ann.tap("Ready").reads("Bets are locked").button("Roll").tap(trial=True)
    assert (ann.page.evaluate("window.tapped"), table.game.rounds) == (True, 0)
    ann.tap("Roll")
    until(lambda: table.game.rounds == 1)


def test_names_stay_text_and_nothing_comes_from_elsewhere(serve, browse):
    table, name, asked = serve(), "<img src=x onerror=alert(1)>{name}", []
    ann = browse(table)
    ann.page.on("request", lambda request: asked.append(request.url))
    ann.page.reload()
    ann.sit(name).tap("Start").reads("<img")
    expect(ann.page.locator("img:not([src*='/reactions/'])")).to_have_count(0)
    assert {url.split("/")[2] for url in asked} == {f"hilo.test:{table.port}"}


def test_a_typed_code_opens_the_table_and_a_freed_phone_can_sit_again(serve, browse):
    table = serve()
    ann = browse(table, path="/AAAAA").reads("Scan the table's code")
    ann.page.get_by_label("Code").fill(f" {table.code.lower()}")
    ann.tap("Open").sit("Ann")
    table.loop.devices.inbox.put(Submission(BUTTONS, FreeSeat("Ann")))
    ann.reads("Take a seat").tap("Sit down").reads("Choose a game")
    assert [seat.name for seat in table.loop.table.view.gathered] == ["Ann"]
