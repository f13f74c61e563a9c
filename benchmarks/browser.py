"""The phone's page in Chromium, with its processor slowed: a tap, and a reveal.

It is headless, 390 px wide at twice the density, four times slower, and has eight seats. Animation
frames are counted for 2.5 s. A bet is timed from the finger's lift to the frame that shows it,
while its message is held back.
"""

import shutil
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import pairwise
from statistics import median

from playwright.sync_api import Page, sync_playwright

from benchmarks.figures import Figure
from benchmarks.services import NAMES, Services
from benchmarks.setting import Setting

CHROMIUM = shutil.which("chromium") or shutil.which("google-chrome")
SLOWED = 4
PING_EVERY = 3  # seconds, as the page does
REVEALS, TAPS = 3, 7
REVEAL_MS = 2500  # from the card's turn to the last of the words
SPOT = '[data-spot="hi"] .spot'
PHONE = {"viewport": {"width": 390, "height": 700}, "device_scale_factor": 2, "has_touch": True}

# It starts as the view that brings the reveal arrives, so the first and dearest frame counts.
TIME_FRAMES = """lasting => {
    window.frameTimes = new Promise(done => {
        const times = [];
        requestAnimationFrame(function frame(time) {
            if (!document.querySelector(".revealing") && times.length < 2) times.length = 0;
            times.push(time);
            if (time - times[0] < lasting) requestAnimationFrame(frame);
            else done(times);
        });
    });
}"""
# The bet is held back until it is drawn, so the figure owes nothing to the table's answer.
TIME_TAP = """spot => {
    const send = WebSocket.prototype.send, held = [];
    function hold(message) { held.push(() => send.call(this, message)); }
    window.tapTime = new Promise((done, fail) => {
        const before = spot.ariaLabel;
        spot.addEventListener("pointerup", ({ timeStamp }) => {
            WebSocket.prototype.send = hold;
            setTimeout(fail, 5000, new Error(`the tap did not show on: ${before}`));
            requestAnimationFrame(function frame() {
                if (spot.ariaLabel === before) requestAnimationFrame(frame);
                else setTimeout(() => done(performance.now() - timeStamp));
            });
        }, { once: true });
    }).finally(() => {
        WebSocket.prototype.send = send;
        for (const release of held) release();
    });
}"""


def measure(setting: Setting) -> Iterator[Figure]:
    if not CHROMIUM:
        print("The page's figures are left out, as they need Chromium.", file=sys.stderr)
        return
    with ExitStack() as opened:
        browser = opened.enter_context(sync_playwright()).chromium.launch(executable_path=CHROMIUM)
        page = browser.new_page(**PHONE)
        table = Services(setting, setting.scratch / "browser", opened)
        table.seat(NAMES)
        opened.enter_context(_pinging(table))
        table.start_casino()
        host = table.phones[0]
        # The page shares the first seat, whose moves are made over that seat's own socket.
        site, (name, value) = f"http://127.0.0.1:{table.port}/", host.cookie.split("=")
        page.context.add_cookies([{"name": name, "value": value, "url": site}])
        page.goto(site)
        page.locator(SPOT).wait_for()
        devtools = page.context.new_cdp_session(page)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})

        taps = [_tap(page) for _ in range(TAPS)]
        dice = [_frame_gaps(page, table, _roll) for _ in range(REVEALS)]
        table.move(host, "end")
        dealer = host.view["seats"][host.view["me"]["place"]]["symbol"]
        table.move(host, "start", game="cards", choices={}, bots=0, first=dealer)
        cards = [_frame_gaps(page, table, _guess_right) for _ in range(REVEALS)]
    yield Figure("A tap until its own phone shows it, median", "ms", median(taps), most=100)
    rates = (median(1000 * len(gaps) / sum(gaps) for gaps in each) for each in (cards, dice))
    what = "Frames a second through a phone's reveal, in the slower game, median"
    yield Figure(what, "", round(min(rates)), least=60, samples=REVEALS)


def _tap(page: Page) -> float:
    spot = page.locator(SPOT)
    spot.evaluate(TIME_TAP)
    spot.tap()
    took = page.evaluate("tapTime")
    page.wait_for_timeout(300)  # for the table's answer
    return took


def _frame_gaps(page: Page, table: Services, play) -> list[float]:
    """`play` brings the game to the brink of a reveal, and returns the move that makes it."""
    phone, do, fields = play(table)
    page.wait_for_timeout(500)  # until the page has drawn those moves
    page.evaluate(TIME_FRAMES, REVEAL_MS)
    table.move(phone, do, **fields)
    times = page.evaluate("frameTimes")
    page.locator('[data-means="go on"]').tap()
    return [later - earlier for earlier, later in pairwise(times)]


def _roll(table: Services):
    table.fill_mats()
    for phone in table.phones:
        table.move(phone, "ready", on=True)
    return table.phones[0], "roll", {}


def _guess_right(table: Services):
    """The dealer keeps the deck, so every result is the first seat's own."""
    dealer = table.phones[0]
    guesser = table.phones[dealer.view["turn"]["guesser"]]
    table.move(guesser, "guess", rank=dealer.view["me"]["card"][0])
    return dealer, "answer", {"said": "right"}


@contextmanager
def _pinging(table: Services) -> Iterator[None]:
    """The server drops a silent phone, however long the browser takes."""
    over = threading.Event()

    def ping() -> None:
        while not over.wait(PING_EVERY):
            for phone in table.phones:
                phone.socket.send('{"do":"ping"}')

    (thread := threading.Thread(target=ping)).start()
    try:
        yield
    finally:
        over.set()
        thread.join()
