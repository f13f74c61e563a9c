"""The owner's page in Chromium. With HILO_PHONE_PICTURES=FOLDER, each part is saved there."""

import os
import time
from contextlib import closing
from random import Random

import pytest

from hilo_device.games.cards.settings import CardSettings
from hilo_device.games.dice.settings import DiceSettings
from hilo_device.hal.clock import SystemClock
from hilo_device.hal.events import PartStatus
from hilo_device.hal.faults import Fault, Part
from hilo_device.hal.readers.plain import PlainReader
from hilo_device.settings.parsing import parse_settings
from hilo_device.sim.driver import TableDriver
from hilo_device.storage.reading import stored_games
from hilo_device.storage.restoring import restore_backup
from hilo_device.table.commands import BUTTONS
from hilo_device.table.ending import EndGame
from tests.support import people as do
from tests.support.core import Core
from tests.support.served import until
from tests.web.owner import SETTINGS, new_code, scanned
from tests.web.test_screens import FAULTS

pytestmark = [pytest.mark.soak, pytest.mark.usefixtures("slow")]


@pytest.fixture
def data(tmp_path):
    """Ten nights, the first with no true date, and a red die that likes sixes."""
    chance, clock = Random(4), (core := Core()).clock
    clock.date_at_zero = SystemClock().date() // 86400 * 86400 - 10 * 86400
    with TableDriver(parse_settings(SETTINGS), tmp_path / "data", clock=clock) as table:
        core.table = table.loop.table
        for night in range(10):
            table.date.true, clock.time = night > 0, (night * 24 + 19) * 3600
            for _ in range(chance.randint(3, 9)):
                clock.time += chance.choice((300, 900, 1500, 3600))
                if chance.random() < 0.6:
                    core.start_cards(chance.randint(2, 5))
                    for _ in range(chance.randint(1, 4)):
                        core.hit()
                else:
                    core.start_dice(2)
                    for _ in range(4):
                        core.bet(**{seat.id: {"hi": 3} for seat in core.view.seats}).lock()
                        core.throw(
                            *(chance.randint(1, 6) for _ in "ww"), min(6, chance.randint(1, 9))
                        )
                core.do(BUTTONS, EndGame())
    return tmp_path / "data"


@pytest.fixture
def open_page(browse):
    def visit(table, **options):
        owner = browse(table, path=f"/owner#{new_code(table)}", **options)
        owner.page.on("dialog", lambda dialog: dialog.accept())
        return owner.reads("Past nights")

    return visit


def test_from_the_pin_to_the_page_and_a_guest_who_scans_too_late(serve, browse):
    table = serve(SETTINGS)
    do.become_owner(table, "1000")
    do.choose(table, "Owner's page")
    path = "/" + scanned(table).split("/", 3)[3]
    assert path.split("#")[1] not in repr(table.board)
    owner = browse(table, path=path).reads("Past nights")
    assert "#" not in owner.page.url
    until(lambda: "On one phone" in table.board.detail)
    guest = browse(table, path=path).reads("That code is wrong, used or too old")
    asking = (
        "fetch('/owner/ask', {method: 'POST', body: '{\"do\":\"overview\"}'}).then(r => r.status)"
    )
    assert [each.page.evaluate(asking) for each in (owner, guest)] == [200, 403]
    owner.page.reload()
    owner.reads("Past nights")
    table.press("lower")
    owner.reads("The owner's page is closed")
    owner.page.get_by_label("Or type the code").fill(new_code(table).lower())
    owner.tap("Open").reads("Past nights")


def test_banning_and_allowing_say_that_points_and_records_are_lost(serve, open_page, data):
    owner, asked = open_page(serve(SETTINGS, data)).tap("Records"), []
    owner.page.on("dialog", lambda dialog: asked.append(dialog.message))
    owner.tap("Ban <b>Cy").reads("Banned names").tap("Allow <b>Cy")
    until(lambda: "Banned names" not in owner.page.inner_text("main"))
    ban, allow = asked
    assert "points and records are erased for good" in ban
    assert "points and records do not come back" in allow


def test_a_downloaded_backup_restores_the_same_table(serve, open_page, data, tmp_path):
    owner = open_page(table := serve(SETTINGS, data)).tap("Settings")
    owner.page.get_by_label("Default names").fill("Åsa\nBo")
    owner.tap("Data")  # leaving a field saves it
    until(lambda: table.state.settings.players == ("Åsa", "Bo"))
    with owner.page.expect_download() as download:
        owner.tap("Backup")
    backup = restore_backup(download.value.path(), tmp_path / "new")
    assert list(stored_games(tmp_path / "new")) == list(stored_games(data))
    assert backup.games > 50
    assert "sesame" not in backup.settings
    with TableDriver(parse_settings(backup.settings), tmp_path / "new") as restored:
        new, old = restored.loop.table, table.loop.table
        assert new.settings.players == ("Åsa", "Bo")
        assert new.view.records == old.view.records
        assert [n for n in new.nights if n.total] == [n for n in old.nights if n.total]


@pytest.fixture
def camera(mocker, tmp_path):
    """The real camera reader, on a rendered picture."""
    pytest.importorskip("cv2")
    from hilo_device.hal.readers.camera import CameraReader
    from tests.support.staging import FIRST, tray

    picture = tray(FIRST)
    feed = mocker.patch("hilo_device.hal.readers.camera_feeds.open_feed").return_value
    feed.warm_up, feed.read = 0, lambda: (time.sleep(0.1), picture)[1]
    with closing(CameraReader("auto", SystemClock(), lambda _: None)) as reader:
        mocker.patch.object(PlainReader, "live_view", reader.live_view, create=True)
        yield


def parts(table, owner):
    page = owner.page
    owner.reads("The date is not set")
    page.locator("summary", has_text="Night 1").tap()
    owner.reads("the date was not set")
    yield "nights"
    owner.tap("Set it").reads("Not set")
    yield "no-date"
    owner.tap("Set it from this phone").reads("Which is right?")
    yield "which-zone"
    owner.tap("Use Europe").reads("The date is set")
    assert table.state.settings.venue.time_zone == "Europe/Paris"
    with page.expect_download() as download:
        owner.tap("Spreadsheet")
    assert download.value.suggested_filename.endswith(".xlsx")
    with page.expect_download() as download:
        owner.tap("CSV file")
    assert download.value.path().read_text("utf-8-sig").startswith("game,kind,time")
    yield "data"
    owner.tap("Settings")
    page.get_by_label("Message on the idle").fill("Quiz on Tuesdays")
    page.get_by_label("Minimum bet").fill("70")
    page.keyboard.press("Enter")
    owner.reads('Not saved: "Minimum bet" cannot be above').choose(Coach="on")
    until(lambda: table.state.settings.of(CardSettings).coach)
    assert table.state.settings.venue.line == "Quiz on Tuesdays"
    yield "settings"
    page.get_by_label("Maximum bet").fill("90")
    page.keyboard.press("Enter")
    owner.tap("Try again")
    until(lambda: table.state.settings.of(DiceSettings).min_stake == 70)
    owner.tap("Records").reads("<b>Cy</b>")
    yield "records"
    owner.tap("Ban <b>Cy").reads("Banned names")
    until(lambda: page.inner_text("main").count("Cy") == 1)  # only in that list
    table.loop.devices.inbox.put(PartStatus(Part.POD, Fault.NOT_ANSWERING))
    owner.tap("Health").reads("Pod: not answering")
    owner.tap("Run the self-test").reads("Working")
    owner.tap("Count every roll").reads("Red: may be biased").reads("Both whites: looks fair")
    owner.tap("Show the live view").reads("white 2, red 5, white 4")
    until(lambda: page.evaluate("document.querySelector('img').naturalWidth"))
    yield "health"
    owner.tap("Nights", "Start a new night").reads("over 9 nights")
    yield "new-night"
    owner.tap("Close").reads("The owner's page is closed")
    yield "closed"


@pytest.mark.usefixtures("camera")
@pytest.mark.parametrize("size", [(320, 568), (390, 700)], ids=["320", "390"])
def test_every_part(size, serve, open_page, data, mocker):
    mocker.patch("hilo_device.table.timekeeping.NIGHT_ENDS_AFTER", 10**7)  # it is still tonight
    table = serve(SETTINGS, data)
    table.date.true = False
    owner, faults = open_page(table, size=size, timezone_id="Europe/Paris"), {}
    for name in parts(table, owner):
        faults[name] = [each for each in owner.page.evaluate(FAULTS) if "hilo.toml" not in each]
        if folder := os.environ.get("HILO_PHONE_PICTURES"):
            owner.page.evaluate("scrollTo(0, 1e6)")
            owner.page.screenshot(path=f"{folder}/owner-{size[0]}-{name}.png", full_page=True)
    assert {name: found for name, found in faults.items() if found} == {}
