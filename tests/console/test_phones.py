"""Phones, as the table's own screens and buttons meet them."""

from itertools import groupby

import pytest
from PIL import Image, ImageOps

from hilo_device.app.devices import Submission
from hilo_device.app.loop import TALLY_WITHIN
from hilo_device.console.screens import NO_KEYS, Scan, Screen
from hilo_device.games.cards.commands import Guess, StartCards
from hilo_device.games.dice.commands import Ready, SetStakes, StartDice
from hilo_device.hal.network import Hotspot, MockNetwork, NetworkFault, NetworkState
from hilo_device.table.commands import Actor, Role, at_seat
from hilo_device.table.ending import EndGame
from hilo_device.table.groups import SameGroup
from hilo_device.table.phones import AddSeat, Sit, StartGame
from hilo_device.views import oled
from hilo_device.views.tv import still
from hilo_device.web.invitation import invite
from hilo_device.web.status import NETWORK_FAULTS, SERVER_FAULTS, PhoneStatus, ServerFault
from tests.support import people as do
from tests.support.panels import same
from tests.support.pictures import assert_picture, sheet_of
from tests.support.qr_reader import decoded

ON = '[reader]\nkind = "table"\n[phones]\nenabled = true'
JOINED, OWN = MockNetwork().joined, MockNetwork().own


def serve(table, network=JOINED):
    invitation = invite(network.address, 8080, "K7QF2", network.hotspot)
    do.post(table, PhoneStatus(invitation, network))
    return table


def send(table, name, command):
    """From the phone of whoever has this name."""
    seat = do.state(table).notes.phones.get(name)
    actor, replies = Actor(Role.SEAT if seat else Role.GUEST, seat, name), []
    do.post(table, Submission(actor, command, reply=replies.append))
    assert (bool(replies[0]), table.loop.bugs) == (True, 0), replies


def sit(table, *names):
    for name in names:
        send(table, name, Sit(do.state(table).notes.phone_code, name))
    return table


def photographed(table):
    """Enlarged, with the panel's dark surround."""
    return ImageOps.expand(table.picture().resize((768, 384), Image.Resampling.NEAREST), 40)


@pytest.mark.parametrize("address", ["10.0.0.2", "192.168.100.200"])
def test_the_first_screen_shows_a_code_that_can_be_scanned(start_hilo_table, address):
    table = serve(start_hilo_table(ON), NetworkState(True, address))
    table.wait(3)
    assert decoded(photographed(table)) == f"http://{address}:8080/K7QF2"
    assert decoded(still(table.board, (1280, 720))) == f"http://{address}:8080/K7QF2"
    table.press("guess")
    assert table.headline == "How many are playing?"


def test_a_hotspots_two_codes_take_turns_with_androids_cure_between(start_hilo_table):
    table, seen = serve(start_hilo_table(ON), OWN), []
    table.wait(3)
    for _ in range(14):
        table.wait(3)
        body = do.screen(table).body
        seen.append(decoded(photographed(table)) if isinstance(body, Scan) else body.text)
    seen = [shown for shown, _ in groupby(seen)]
    first = seen.index("WIFI:T:WPA;S:Hi-Lo 7F3A;P:k7qfm2xp9d;;")
    assert seen[first + 1 : first + 3] == [
        "No internet? Turn mobile data off.",
        "http://10.42.0.1:8080/K7QF2",
    ]


def test_a_code_that_opencvs_older_detector_misses_is_read():
    code = invite("10.42.0.1", 8080, "K7QF2", Hotspot("Hi-Lo 2E5F", "j9m68dtzvvxq")).hotspot
    picture = oled.draw(Screen("", Scan(code, ""), NO_KEYS)).convert("L").crop((0, 0, 76, 64))
    large = ImageOps.scale(ImageOps.expand(picture, 8, 255), 5, Image.Resampling.NEAREST)
    assert decoded(large) == "WIFI:T:WPA;S:Hi-Lo 2E5F;P:j9m68dtzvvxq;;"


def test_an_idle_table_invites_phones_between_its_demos(start_hilo_table):
    table, shown = serve(start_hilo_table(ON)), set()
    table.wait(125)
    for _ in range(10):
        table.wait(4)
        shown.add((isinstance(do.screen(table).body, Scan), table.board.invitation is not None))
    assert shown == {(True, True), (False, False)}


def test_every_fault_has_words():
    assert [*SERVER_FAULTS, *NETWORK_FAULTS] == [
        *ServerFault,
        *NetworkFault,
    ]


def test_the_screens_look_as_they_should(start_hilo_table):
    table, pictures = serve(start_hilo_table(ON)), {}

    def look(name):
        pictures[name] = table.picture()

    table.wait(3)
    look("home")
    sit(table, "Ann", "Bo")
    look("sat")
    table.wait(3)
    do.menu(table, "Phones")
    look("menu")
    do.choose(table, "Can't connect?")
    look("help")
    table.press("guess")
    serve(table, OWN)
    do.choose(table, "Scan to join")
    for name in ("wifi", "mobile data", "page", "type wifi", "type page"):
        look(name)
        table.press("higher")
    assert_picture(still(table.board, (640, 360)), "tv/hotspot", tolerance=2)
    for fault in NetworkFault:
        do.post(table, PhoneStatus(None, NetworkState(True, None, "The Red Lion", None, fault)))
        look(fault.name)
    for fault in ServerFault:
        do.post(table, PhoneStatus(fault=fault))
        look(f"server {fault.name}")
    send(table, "Ann", StartGame("dice", StartDice()))
    send(table, "Bo", SetStakes("Bo", {"hi": 5}))
    look("betting")
    assert_picture(sheet_of(pictures), "oled/phones")


def test_the_owner_switches_phones_on_and_off(start_hilo_table):
    table = start_hilo_table("")
    assert do.state(table).notes.phone_code == ""
    do.become_owner(table)
    do.choose(table, "Phones")
    sit(table, "Ann")
    do.choose(table, "Back", "Phones")
    assert (do.state(table).notes.phone_code, do.state(table).notes.phones) == ("", {})


def test_the_table_frees_a_seat(start_hilo_table):
    table = sit(start_hilo_table(ON), "Ann", "Bo")
    table.wait(1)
    do.menu(table, "Phones", "Free a seat", "Bo")
    assert do.state(table).notes.phones == {"Ann": "Ann"}


def test_bots_and_the_countdown_need_no_press(start_hilo_table):
    table = sit(start_hilo_table(ON), "Ann")
    send(table, "Ann", StartGame("cards", StartCards("Ann")))
    while sum(do.game(table).left) > 20:
        game = do.game(table)
        if game.guesser == "Ann" and game.awaits_guess:
            send(table, "Ann", Guess(game.middle))
        else:
            table.wait(16)
            assert do.game(table) != game


def test_a_game_on_phones_keeps_the_table_awake_and_wakes_it(start_hilo_table):
    table = sit(start_hilo_table(ON), "Ann", "Bo")
    send(table, "Ann", StartGame("dice", StartDice()))
    for stake in range(1, 10):
        table.wait(100)
        assert do.screen(table).title == "Phones are betting"
        send(table, "Ann", SetStakes("Ann", {"hi": stake}))
    table.wait(3600)
    assert table.board.asleep
    send(table, "Bo", SetStakes("Bo", {"lo": 1}))
    assert (table.headline, table.loop.table.view.group_in_doubt) == ("Place your bets", False)


def test_a_stream_of_bets_is_answered_at_once_and_drawn_a_few_times_a_second(start_hilo_table):
    table = sit(start_hilo_table(ON), "Ann", "Bo")
    send(table, "Ann", StartGame("dice", StartDice()))
    send(table, "Ann", SetStakes("Ann", {"hi": 1}))
    replies, pictures = [], set()
    for stake in range(2, 52):
        bet = SetStakes("Ann", {"hi": stake})
        table.loop.devices.inbox.put(Submission(at_seat("Ann"), bet, reply=replies.append))
        table.wait(TALLY_WITHIN / 10)
        assert len(replies) == stake - 1
        pictures.add(table.picture().tobytes())
    assert (all(replies), len(pictures) in (5, 6)) == (True, True)
    table.wait(TALLY_WITHIN)
    assert do.rows(table)["Ann"] == "51 so far"
    assert same(table.picture(), oled.draw(do.screen(table)))


def test_a_bet_that_changes_a_key_is_drawn_at_once(start_hilo_table):
    table = sit(start_hilo_table(ON), "Ann", "Bo")
    send(table, "Ann", StartGame("dice", StartDice()))
    table.loop.devices.inbox.put(Submission(at_seat("Ann"), SetStakes("Ann", {"hi": 1})))
    table.wait(TALLY_WITHIN / 10)
    assert do.screen(table).keys[1] == "Lock"
    assert same(table.picture(), oled.draw(do.screen(table)))


def test_a_menu_left_open_holds_up_no_bot(start_hilo_table):
    table = sit(start_hilo_table(ON), "Ann")
    send(table, "Ann", StartGame("cards", StartCards("Ann")))
    table.wait(0.4)
    table.hold("guess")
    table.wait(25)
    assert (table.headline, do.game(table).guesses) == ("Menu", ())
    table.wait(8)
    assert do.game(table).guesses


def test_after_a_power_cut_a_phone_says_go_on(start_hilo_table, tmp_path):
    table = sit(start_hilo_table(ON, data=tmp_path), "Ann")
    send(table, "Ann", StartGame("cards", StartCards("Ann")))
    table.close()
    table = start_hilo_table(ON, data=tmp_path)
    table.wait(5)
    assert table.headline == "Your game was saved"
    send(table, "Ann", SameGroup())
    table.wait(2)
    assert do.game(table).guesses


def test_the_buttons_bet_for_their_own_seats_and_lock_without_an_absent_phone(start_hilo_table):
    table = sit(start_hilo_table(ON), "Ann", "Bo")
    send(table, "Ann", AddSeat())
    send(table, "Ann", StartGame("dice", StartDice()))
    table.wait(1)
    assert table.board.player == "Sun"
    send(table, "Ann", SetStakes("Ann", {"lo": 2}))
    send(table, "Ann", Ready("Ann"))
    table.press("guess", "guess", "guess")
    assert table.board.detail == "Waiting for Bo."
    table.press("guess", "guess")
    table.wait(3)
    assert do.game(table).previous == {"Ann": {"lo": 2}, "Sun": {"hi": 5}}

    table.press("guess")  # the same again, which is not for the buttons to say of a phone
    assert (do.game(table).bets, do.game(table).locked) == ({"Sun": {"hi": 5}}, False)
    table.press("lower")
    do.choose(table, "Bo")
    table.press("guess", "guess", "guess")
    assert (do.game(table).bets["Bo"], table.board.detail) == ({"in": 5}, "Waiting for Ann.")


def test_the_host_ends_a_game_while_phones_are_betting(start_hilo_table):
    table = sit(start_hilo_table(ON), "Ann", "Bo")
    send(table, "Ann", StartGame("dice", StartDice()))
    assert do.screen(table).title == "Phones are betting"
    send(table, "Ann", EndGame())
    assert do.state(table).play is None
