"""The console follows commands that come from elsewhere."""

from hilo_device.app.devices import Submission
from hilo_device.app.loop import LONGEST_WAIT
from hilo_device.console.scene import IN_USE_FOR
from hilo_device.games.cards.commands import Answer, Guess
from hilo_device.games.dice.commands import SetDone, SetStakes
from hilo_device.table.commands import Reason, Refused, at_seat
from tests.support import people as do


def send(table, seat, command):
    replies = []
    do.post(table, Submission(at_seat(seat), command, reply=replies.append))
    assert table.loop.bugs == 0
    return replies[0]


def test_a_turn_played_from_the_seats_is_shown_and_sounded(start_hilo_table):
    table = start_hilo_table('players = ["Ann", "Bo", "Cy"]\n[sound]\nspeaker = true')
    do.start_cards(table)
    table.hold("guess")
    table.wait(IN_USE_FOR)  # a menu in use would stay open
    card = do.hidden(table)
    assert send(table, "Cy", Guess(card)) == Refused(Reason.NOT_YOUR_SEAT)
    assert table.headline == "Menu"
    send(table, "Bo", Guess(card))
    assert table.board.player == "Ann"
    do.cues(table)
    send(table, "Ann", Answer("right"))
    assert (do.screen(table).body.card, do.cues(table)) == (card, ["hit"])


def test_the_buttons_go_to_the_first_seat_that_is_not_done(start_hilo_table):
    table = start_hilo_table('players = ["Ann", "Bo", "Cy"]')
    do.start_dice(table, 3)
    table.press("guess")
    choosing = do.screen(table)
    send(table, "Bo", SetStakes("Bo", {"lo": 2}))
    send(table, "Bo", SetDone("Bo"))
    assert do.screen(table) == choosing
    send(table, "Ann", SetDone("Ann"))
    assert table.board.player == "Cy"


def test_a_press_is_shown_before_a_command_that_came_while_it_was_debounced(
    start_hilo_table, tmp_path
):
    table, cursors = start_hilo_table('players = ["Ann", "Bo"]', data=tmp_path), []
    do.start_dice(table)
    table.down("higher")
    bet = Submission(at_seat("Bo"), SetStakes("Bo", {"lo": 2}))
    table.loop.devices.inbox.put(
        bet._replace(reply=lambda _: cursors.append(table.board.body.cursor))
    )
    table.wait(LONGEST_WAIT / 2)
    assert (cursors, do.game(table).bets) == (["lo"], {"Bo": {"lo": 2}})


def test_a_chattering_switch_does_not_shut_other_clients_out(start_hilo_table):
    table, replies = start_hilo_table('players = ["Ann", "Bo"]'), []
    do.start_dice(table)
    for edge in range(15 + round(LONGEST_WAIT * 1000)):
        (table.up if edge % 2 else table.down)("higher")
        if edge == 10:
            bet = SetStakes("Bo", {"lo": 2})
            table.loop.devices.inbox.put(Submission(at_seat("Bo"), bet, reply=replies.append))
        table.wait(0.001)
    assert list(map(bool, replies)) == [True]
