"""The main flow in WebKitGTK. It has Safari's engine, but not an iPhone's network stack."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from hilo_device.app.devices import Submission
from hilo_device.games.cards.rules import RANK_NAMES
from hilo_device.table.commands import BUTTONS
from hilo_device.table.ending import EndGame
from tests.support.served import PATIENCE, until

pytestmark = [pytest.mark.soak, pytest.mark.usefixtures("slow")]


@pytest.fixture
def webkit(opened):
    driver = shutil.which("WebKitWebDriver")
    browser = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
    if not (driver and browser and shutil.which("Xvfb")):
        pytest.skip("needs webkit2gtk-driver and xvfb")
    from selenium import webdriver

    screen = opened.enter_context(
        subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE, text=True
        )
    )
    opened.callback(screen.terminate)
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(browser)
    options.add_argument("--automation")
    environment = {key: value for key, value in os.environ.items() if "proxy" not in key.lower()}
    environment["DISPLAY"] = f":{screen.stdout.readline().strip()}"
    service = webdriver.WebKitGTKService(driver, env=environment)
    session = webdriver.WebKitGTK(options, service)
    opened.callback(session.quit)
    session.implicitly_wait(PATIENCE)
    session.set_window_size(450, 900)
    return session


def test_sit_deal_reload_and_bet(serve, phone, webkit):
    from selenium.webdriver import ActionChains

    def button(label):
        named = f'starts-with(@aria-label, "{label}") or contains(., "{label}")'
        return webkit.find_element(
            "xpath", f"//button[not(@aria-disabled or @data-unread) and ({named})]"
        )

    def reads(text):
        until(lambda: text in webkit.find_element("id", "page").text)

    table = serve('[reader]\nkind = "table"')
    bo = phone(table, "Bo")
    webkit.get(f"http://127.0.0.1:{table.port}/{table.code}")
    webkit.find_element("name", "name").send_keys("Ann")
    button("Sit down").click()
    bo.sees(lambda view: len(view["seats"]) == 2)
    bo.does("start", game="cards", choices={}, bots=0, first=1)
    card = table.state.play.hidden
    ActionChains(webkit).click_and_hold(button("Hold to see")).perform()
    assert (
        webkit.find_element("css selector", ".face").get_attribute("aria-label") == RANK_NAMES[card]
    )
    ActionChains(webkit).release().perform()
    reads("Hold to see")
    bo.does("guess", rank=card)
    button("Correct").click()
    reads("Bo hits!")
    webkit.refresh()
    reads(f"Ann drinks {card} sip")
    if folder := os.environ.get("HILO_PHONE_PICTURES"):
        webkit.save_screenshot(f"{folder}/webkit.png")

    bo.connect()  # it sends no pings, so the server may have dropped it by now
    table.loop.devices.inbox.put(Submission(BUTTONS, EndGame()))
    bo.sees(lambda view: view["ending"])
    bo.does("start", game="dice", choices={}, bots=0).does("ready", on=True)
    for label in ("Hi:", "Ready", "Roll"):
        button(label).click()
    button("Go on").click()
    reads("Round 2")
    assert table.game.previous == {"Ann": {"hi": 5}}
