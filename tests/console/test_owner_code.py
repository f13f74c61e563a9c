"""The code that opens the owner's page, on the table's screens and in virtual time."""

import pytest

from hilo_device.console.screens import Scan
from hilo_device.hal.network import Hotspot
from hilo_device.owner.access import CODE_LASTS, PAGE_LASTS
from hilo_device.web.invitation import invite
from hilo_device.web.status import PhoneStatus
from tests.support import people as do


def at_the_code(table, hotspot=None):
    do.become_owner(table)
    do.choose(table, "Owner's page")
    table.press("guess")  # switch phones on
    do.post(table, PhoneStatus(invite("192.168.100.200", 65535, "BCDFG", hotspot)))
    table.wait(3)
    return table


def typed_code(table):
    table.press("lower")
    code = do.screen(table).body.word
    table.press("higher")
    return code


def test_the_longest_address_fits_the_oled_and_is_kept_off_the_tv(hilo_table):
    table = at_the_code(hilo_table)
    assert len(do.screen(table).body.code) <= 29
    assert typed_code(table) not in repr(table.board)


def test_a_hotspots_own_code_comes_first(hilo_table):
    table = at_the_code(hilo_table, Hotspot("Hi-Lo 7F3A", "k7qfm2xp9d"))
    first = do.screen(table).body
    table.press("higher")
    assert "mobile data" in do.screen(table).body.text
    table.press("higher")
    assert first.code == table.loop.console.context.phones.invitation.hotspot
    assert isinstance(do.screen(table).body, Scan)
    assert do.screen(table).body.code != first.code


def test_a_table_with_only_a_tv_shows_the_address_there(start_hilo_table):
    table = at_the_code(start_hilo_table('build = "keyboard"'))
    assert table.loop.owner.access.enter(table.board.detail.split("#")[1])


def test_the_code_expires_and_another_can_be_had(start_hilo_table):
    table = at_the_code(start_hilo_table("idle.move_after = 500"))
    code, access = typed_code(table), table.loop.owner.access
    table.wait(CODE_LASTS)
    assert (table.board.detail, access.enter(code)) == ("The code has expired.", None)
    table.press("higher")
    token = access.enter(typed_code(table))
    table.wait(PAGE_LASTS - 1)
    assert access.admits(token)
    table.wait(2)
    assert not access.admits(token)


@pytest.mark.parametrize("item", ["Change the PIN", "Wipe the data"])
def test_a_new_pin_or_a_wipe_closes_the_page(hilo_table, item):
    table = at_the_code(hilo_table)
    token = table.loop.owner.access.enter(typed_code(table))
    table.press("guess")
    assert do.rows(table)["Owner's page"] == "open"
    do.choose(table, item)
    do.enter_pin(table, "20002000" if item == "Change the PIN" else "0")
    assert not table.loop.owner.access.admits(token)
