"""In Chromium: the owner's page saves only what was asked, and shows only what is true."""

import pytest

from hilo_device.games.cards.settings import CardSettings
from hilo_device.owner import access
from hilo_device.table.commands import OWNER
from hilo_device.table.owner import ChangeSetting
from tests.support.served import until
from tests.web.owner import SETTINGS, new_code, submit

expect = pytest.importorskip("playwright.sync_api").expect
CAP = "cards.nightly_cap"


@pytest.fixture
def table(serve):
    return serve(SETTINGS)


@pytest.fixture
def owner(table, browse):
    owner = browse(table, path=f"/owner#{new_code(table)}", timezone_id="Europe/Kiev")
    return owner.tap("Settings")


def box(owner, key):
    return owner.page.locator(f"[id='{key}']")


def row(owner, key):
    return owner.page.locator(".setting", has=box(owner, key))


def enter(owner, key, text):
    box(owner, key).fill(text)
    box(owner, key).press("Enter")


def test_a_change_that_failed_offline_waits_for_try_again(table, owner):
    owner.context.set_offline(True)
    enter(owner, CAP, "0")
    owner.reads("Not saved").reads("Saved value: 36")
    owner.context.set_offline(False)
    box(owner, "sound.volume").select_option(index=1)
    expect(row(owner, "sound.volume")).to_contain_text("✓ Saved")
    assert set(table.state.notes.settings) == {"sound.volume"}
    owner.tap("Try again")
    expect(row(owner, CAP)).to_contain_text("✓ Saved")
    assert table.state.settings.of(CardSettings).nightly_cap == 0


def test_saved_stands_only_beside_what_the_table_has(table, owner):
    enter(owner, CAP, "011")
    expect(box(owner, CAP)).to_have_value("11")
    expect(row(owner, CAP)).to_contain_text("✓ Saved")
    box(owner, CAP).fill("20")
    expect(row(owner, CAP)).to_contain_text("Not saved yet")
    expect(row(owner, CAP)).not_to_contain_text("✓")
    assert table.state.settings.of(CardSettings).nightly_cap == 11
    box(owner, CAP).blur()
    expect(row(owner, CAP)).to_contain_text("✓ Saved")
    submit(table, OWNER, ChangeSetting(CAP, 12))
    expect(box(owner, CAP)).to_have_value("12")
    expect(row(owner, CAP)).not_to_contain_text("✓")


def test_a_refused_value_is_not_slipped_in_later_and_can_be_discarded(table, owner):
    enter(owner, "dice.min_stake", "70")
    owner.reads('Not saved: "Minimum bet" cannot be above "Maximum bet".')
    enter(owner, "dice.max_stake", "90")
    expect(row(owner, "dice.max_stake")).to_contain_text("✓ Saved")
    expect(row(owner, "dice.min_stake")).not_to_contain_text("cannot be above")
    expect(row(owner, "dice.min_stake")).to_contain_text("Not saved yet")
    owner.tap("Discard")
    expect(box(owner, "dice.min_stake")).to_have_value("1")
    assert set(table.state.notes.settings) == {"dice.max_stake"}


def test_a_save_whose_answer_was_lost_is_not_called_unsaved(table, owner):
    def lose_answer(route):
        submit(table, OWNER, ChangeSetting(CAP, 7))
        route.abort()

    owner.page.route("**/owner/ask", lose_answer, times=1)
    with owner.page.expect_event("requestfailed"):
        enter(owner, CAP, "7")
    expect(row(owner, CAP)).not_to_contain_text("Not saved")
    expect(box(owner, CAP)).to_have_value("7")


def test_a_button_that_did_nothing_says_so(owner):
    owner.page.on("dialog", lambda dialog: dialog.accept())
    owner.context.set_offline(True)
    for taps in (("Nights", "Start a new night"), ("Health", "Run the"), ("Close",)):
        owner.tap(*taps).reads("That did not work").tap("OK")
        expect(owner.page.locator("footer")).not_to_contain_text("did not work")


def test_the_phone_asks_before_it_replaces_a_typed_zone(table, owner):
    table.date.true = False
    owner.tap("Data", "Set it from this phone").reads("Which is right?")
    assert not table.date.true
    owner.tap("Keep UTC").reads("The date is set")
    assert table.state.settings.venue.time_zone == "UTC"
    owner.tap("Set it from this phone", "Use Europe")
    until(lambda: table.state.settings.venue.time_zone in ("Europe/Kiev", "Europe/Kyiv"))


def test_the_tab_outlasts_a_reload_and_each_closing_has_its_reason(table, owner, monkeypatch):
    def reopen():
        owner.page.get_by_label("Or type the code").fill(new_code(table))
        owner.tap("Open").reads("Sip limit")

    owner.page.reload()
    box(owner, CAP).fill("9")
    owner.tap("Close").reads("You closed it")
    assert table.state.settings.of(CardSettings).nightly_cap == 9
    reopen()
    new_code(table)
    owner.page.reload()
    owner.reads("Someone at the table closed it")
    monkeypatch.setattr(access, "PAGE_LASTS", 4)
    reopen()
    box(owner, CAP).fill("1")
    owner.reads("This page closes in 1 min").reads("Its time ran out")
    assert table.state.settings.of(CardSettings).nightly_cap == 9
