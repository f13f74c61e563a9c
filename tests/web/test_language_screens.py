"""Every screen of the pages in every language, at 320 pixels.

With HILO_PHONE_PICTURES=FOLDER, each is saved there to be looked at.
"""

import os
import re
from functools import partial
from pathlib import Path

import pytest

from hilo_device.hal.events import PartStatus
from hilo_device.hal.faults import Fault, Part
from hilo_device.words import languages, own_name
from tests.support import pseudo
from tests.support.served import until
from tests.web.owner import SETTINGS, new_code
from tests.web.test_owner_page import camera, data  # noqa: F401
from tests.web.test_screens import FAULTS
from tests.web.tour import LONG, screens
from tests.web.wording import Wording

pytestmark = [pytest.mark.soak, pytest.mark.usefixtures("slow")]
every_language = pytest.mark.parametrize("language", [pseudo.CODE, *languages()[1:]])

SIZE = 320, 568
TEXT_FAULTS = Path(__file__).with_name("text_faults.js").read_text()
ALL_TEXT = """() => {
  const page = document.getElementById("page"), texts = [document.title];
  const walker = document.createTreeWalker(page, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) texts.push(walker.currentNode.data);
  for (const each of page.querySelectorAll("*")) texts.push(each.ariaLabel, each.alt);
  return texts.filter(Boolean);
}"""
NAMES = re.compile(
    rf"Hi-Lo(-In| Table)?|Streak|{LONG}|Bartholomew|(The )?Crown|Ann|Cy|Di|Ed|Flo|Gus|Hal|Zoë"
    r"|GUESS|HIGHER|LOWER|GPIO|pico|\S*/\S+"  # on the buttons; parts; paths and addresses
    r"|UTC"
)


def faults_of(name, page, language):
    if folder := os.environ.get("HILO_PHONE_PICTURES"):
        page.screenshot(path=f"{folder}/{language}-{name}.png", full_page=name.startswith("owner"))
    assert page.evaluate("document.documentElement.lang") == language
    faults = [*page.evaluate(FAULTS), *page.evaluate(TEXT_FAULTS)]
    if language == pseudo.CODE:
        # Its padding makes the last word of a sentence longer than any real one.
        faults = [fault for fault in faults if not re.fullmatch("split: .*ööö", fault)]
        # Six side bets share a row, so a translator must keep their names as short as the English.
        faults = [fault for fault in faults if not re.fullmatch("sticks out: Śтрäíгхтö+", fault)]
        texts = set(page.evaluate(ALL_TEXT)) - set(map(own_name, languages()))
        faults += {f"English: {text}" for text in texts if pseudo.plain_words(NAMES.sub("", text))}
    return [fault for fault in faults if "hilo.toml" not in fault]


def listed(faults):
    return "\n".join(f"{name}: {fault}" for name in faults for fault in faults[name])


@every_language
def test_the_phones_and_the_board(language, serve_in, browse, phone):
    table, faults = serve_in(language), {}
    visit = partial(browse, language=language)
    for at, (name, guest) in enumerate(screens(table, visit, phone, SIZE)):
        faults[name] = faults_of(f"{at:02}-{name}", guest.page, language)
    assert not any(faults.values()), listed(faults)


def owner_parts(table, owner, say):
    page = owner.page
    page.locator("summary").last.tap()
    yield "nights", owner.reads(say("nights.undated"))
    yield "no-date", owner.tap(say("date.goSet")).reads(say("date.none"))
    yield "which-zone", owner.tap(say("date.set")).reads(say("zone.differs"))
    owner.tap(say("zone.keep"))
    page.locator("[role=status]", has_text=re.compile(".")).wait_for()
    yield "data", owner.tap(say("files.games")).reads(say("files.link"))
    owner.tap(say("tab.settings"))
    page.locator("[id='dice.min_stake']").fill("70")
    page.keyboard.press("Enter")
    yield "settings", owner.reads(say("settings.notSaved"))
    yield "records", owner.tap(say("tab.records")).reads("Ann")
    table.loop.devices.inbox.put(PartStatus(Part.POD, Fault.NOT_ANSWERING))
    owner.tap(say("tab.health"), say("health.run")).reads(say("health.working"))
    owner.tap(say("fairness.count")).reads(say("verdict.suspect")).tap(say("camera.show"))
    until(lambda: page.evaluate("document.querySelector('img')?.naturalWidth"))
    yield "health", owner
    page.once("dialog", lambda dialog: dialog.accept())  # the least stake is not saved
    yield "closed", owner.tap(say("close")).reads(say("closed"))


@every_language
@pytest.mark.usefixtures("camera")
def test_the_owners_page(language, serve_in, browse, data):  # noqa: F811
    table = serve_in(language, SETTINGS, data, table_speaks="en")
    table.date.true = False
    owner = browse(
        table,
        path=f"/owner#{new_code(table)}",
        size=SIZE,
        language=language,
        timezone_id="Asia/Tokyo",
    )
    parts = owner_parts(table, owner, Wording(language, "web/page/owner/words.js"))
    faults = {name: faults_of(f"owner-{name}", owner.page, language) for name, _ in parts}
    assert not any(faults.values()), listed(faults)


def test_control_english_and_each_fault_of_layout_are_found(serve_in, browse):
    page = browse(serve_in(pseudo.CODE), language=pseudo.CODE, size=SIZE, path="/").page
    page.locator("input").wait_for()
    assert faults_of("control", page, pseudo.CODE) == []
    page.evaluate("""() => {
      const add = (text, style) => {
        const line = document.querySelector("form").appendChild(document.createElement("p"));
        line.append(text);
        Object.assign(line.style, style);
      };
      add("Plain words");
      add("1111", { marginTop: "-2em" });
      add("жжжж", { width: "1em" });
      add("2222", { width: "1em", whiteSpace: "nowrap", overflow: "hidden" });
    }""")
    assert set(faults_of("control", page, pseudo.CODE)) == {
        "English: Plain words",
        "overlap: Plain words / 1111",
        "sticks out: 2222",
        "cut off: 2222",
        "split: жжжж",
    }
