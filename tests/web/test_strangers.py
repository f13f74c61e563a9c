"""Newcomers, meddlers and the last group, through the real server and the real page."""

import os

import pytest

from hilo_device.app.devices import Submission
from hilo_device.games.cards.commands import Answer, Guess, StartCards
from hilo_device.table.commands import BUTTONS
from hilo_device.table.phones import ShutOut, StartGame
from hilo_device.web.server import limits
from tests.support.served import until


def start(host, game="cards", **fields):
    return host.does("start", game=game, choices={}, bots=0, **fields)


def press(table, command):
    replies = []
    table.loop.devices.inbox.put(Submission(BUTTONS, command, reply=replies.append))
    assert until(lambda: replies)[0]


def why_closed(phone):
    while not phone.closed:
        assert phone.receive() is not None
    return phone.closed


def photograph(guest, name):
    if folder := os.environ.get("HILO_PHONE_PICTURES"):
        guest.page.screenshot(path=f"{folder}/{name}.png")


def test_the_last_group_is_told_why_it_is_out_and_no_board_learns_the_new_code(serve, phone):
    table = serve()
    ann, bo, board = phone(table, "Ann"), phone(table, "Bo"), phone(table, board=True)
    board.does("arrive", board=True)
    ann.does("new-group")
    assert why_closed(bo) == "last-group"
    assert table.code != ann.code
    board.connect()
    board.sees(lambda view: len(view["seats"]) == 1)
    assert board.tries("sit", name="Bo") == "WRONG_CODE"
    assert table.code not in "".join(bo.heard + board.heard)


def test_a_stranger_cannot_start_a_new_group_on_connected_players(serve, phone):
    table = serve()
    start(phone(table, "Ann"))
    assert phone(table).tries("sit", name="Zed", newGroup=True) == "GROUP_IS_HERE"


def test_a_barred_phone_cannot_even_watch(serve, phone):
    table = serve()
    zed = phone(table, "Zed")
    press(table, ShutOut(*table.state.notes.phones, frozenset()))
    assert why_closed(zed) == "barred"
    zed.code = table.code
    zed.connect()
    assert (zed.closed, zed.view) == ("barred", None)


@pytest.mark.parametrize("watchers", [limits.SOCKETS_EACH - 1, 0])
def test_a_seated_phone_always_replaces_its_dead_sockets(serve, phone, opened, watchers):
    table = serve()
    ann = phone(table, "Ann")
    for _ in range(watchers):
        phone(table)
    first = ann.socket
    for _ in range(limits.SOCKETS_A_PHONE):
        opened.callback(ann.socket.shutdown)
        ann.socket = None  # so that the old one is left open
        ann.connect()
        assert ann.view["me"]["place"] == 0
    while "closed" not in (last := first.recv()):
        assert last


def test_a_guest_who_reloads_is_still_waiting_and_then_sits(serve, phone, browse):
    table = serve()
    ann, _ = phone(table, "Ann"), phone(table, "Bo")
    start(ann, first=0)
    cy = browse(table)
    cy.page.get_by_label("Your name").fill("Cy")
    cy.button("Sit down").wait_for()
    press(table, Guess(table.state.play.hidden))
    cy.tap("Sit down").reads("You sit down when this turn ends")
    cy.page.reload()
    cy.reads("You sit down when this turn ends")
    photograph(cy, "waiting")
    if table.game.guesses:
        press(table, Answer(None))
    until(lambda: "Cy" in table.state.notes.phones.values())


def test_the_host_gives_a_seat_and_ends_hi_lo_and_each_reads_it_in_their_language(serve, browse):
    table = serve()
    ann = browse(table, "Ann", size=(320, 568))
    ann.tap(ann.say("lobby.addSeat"))
    until(lambda: len(table.state.notes.group) == 2)

    press(table, StartGame("cards", StartCards("Ann")))
    bo = browse(table, language="de")
    bo.tap(bo.say("join.takeOver.seat", name=bo.say["symbol.1"]))
    bo.reads(bo.say("seat.asked", name=bo.say["symbol.1"]))
    ann.reads("A phone asks for a seat: Fish. Allow it?")
    photograph(ann, "asked")
    photograph(bo, "asking")
    ann.tap("Allow").reads("Ann gave a seat: Fish")
    ann.tap("Menu", "End the game", ann.say("sure")).reads("Ann ended the game")
    bo.reads("Ann hat das Spiel beendet")
    photograph(bo, "ended")
