"""A game begins while one of the group has their page closed."""

import pytest

from hilo_device.table.commands import BUTTONS, Actor, Reason, Role
from hilo_device.table.ending import EndGame, Rematch
from hilo_device.table.groups import NewGroup
from hilo_device.table.left_out import SHORT_ABSENCE
from hilo_device.table.phones import NewCode, Sit
from hilo_device.table.presence import Quit
from tests.table.test_presence import Bar, phone


def rematch_without(*names, people=3):
    bar = Bar("dice", people)
    bar.do(BUTTONS, EndGame())
    bar.close_page(*names)
    bar.do(phone(bar.view.host), Rematch())
    assert set(names).isdisjoint(bar.game.players)
    return bar


def with_no_code(name):
    return Actor(Role.GUEST, phone=name), Sit("", name)


@pytest.mark.parametrize("power_cut", [False, True])
def test_the_host_comes_back_with_no_code_and_is_host_again(power_cut):
    bar = rematch_without("Ann")
    if power_cut:
        bar.restart()
    bar.do(*with_no_code("Ann"))
    assert bar.refusal(phone("Bo"), EndGame()) is Reason.NOT_HOST
    bar.do(phone("Ann"), EndGame())
    assert bar.view.host == "Ann"


def test_a_host_who_was_long_gone_comes_back_as_a_newcomer():
    bar = rematch_without("Ann")
    bar.wait(SHORT_ABSENCE + 1)
    bar.do(*with_no_code("Ann"))
    assert ("Ann" in bar.game.players, bar.view.host) == (True, "Bo")


@pytest.mark.parametrize("order", [("Ann", "Bo", "Di"), ("Di", "Bo", "Ann")])
def test_the_group_keeps_its_order_whoever_comes_back_first(order):
    bar = rematch_without(*order, people=4)
    for name in order:
        bar.do(*with_no_code(name))
    assert list(bar.table.state.notes.phones) == ["Ann", "Bo", "Cy", "Di"]
    assert bar.table.state.notes.newcomers == ("Di",)


@pytest.mark.parametrize("command", [NewCode(), NewGroup()])
def test_a_new_code_is_needed_by_those_left_out_too(command):
    bar = rematch_without("Ann")
    bar.do(BUTTONS, command)
    assert bar.refusal(*with_no_code("Ann")) is Reason.WRONG_CODE


def test_someone_who_chose_to_leave_needs_the_code():
    bar = rematch_without("Ann")
    bar.do(*with_no_code("Ann"))
    bar.do(phone("Ann"), Quit("Ann"))
    assert bar.refusal(*with_no_code("Ann")) is Reason.WRONG_CODE
