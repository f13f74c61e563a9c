"""The loop when parts fail: slow disks, pulled cables, bugs."""

import threading

import pytest

from hilo_device.games.cards.scenes.turn import Answering, Guessing
from hilo_device.hal.events import Thrown
from hilo_device.settings.model import BAR
from hilo_device.sim.simulator import Simulator
from hilo_device.storage.background_writer import Saved
from hilo_device.storage.faults import Loss
from hilo_device.views import oled
from tests.support import people as do


@pytest.fixture
def table(start_hilo_table, tmp_path):
    return start_hilo_table(data=tmp_path)


@pytest.fixture
def stall(table, mocker):
    """Hold back the disk's answers until the function that this returns is called."""

    def begin():
        held, take = [], table.loop.take

        def hold_saved(event):
            (held.append if isinstance(event, Saved) else take)(event)

        patch = mocker.patch.object(table.loop, "take", hold_saved)

        def end():
            mocker.stop(patch)
            do.post(table, *held)

        return end

    return begin


def test_a_result_waits_for_the_disk_and_presses_meanwhile_keep_their_order(table, stall):
    do.start_cards(table)
    table.press("guess")
    before, resume = table.picture().tobytes(), stall()
    table.press("higher")
    for button in ("lower", "lower", "higher"):
        table.down(button)
        table.wait(0.03)
        table.up(button)
        table.wait(0.03)
    assert table.picture().tobytes() == before
    resume()
    game = do.game(table)
    assert table.board.body.cursor == game.middle - 1
    assert not table.board.status


def test_a_cursor_move_asks_nothing_of_the_disk(table, stall):
    do.start_cards(table)
    stall()
    table.down("higher")
    table.wait(0.003)
    assert table.board.body.cursor == 8


def test_after_a_second_the_table_says_it_is_not_saving_and_plays_on(table, stall):
    do.start_cards(table)
    resume, seen = stall(), []
    table.watch = lambda: seen.append((table.headline, do.screen(table).badges))
    table.press("guess")
    table.wait(0.6)
    assert {badges for headline, badges in seen if "higher or" in headline} == {("Unsaved",)}
    resume()
    assert (do.screen(table).notice, do.screen(table).badges) == ("Saving again", ())


def test_letting_go_hides_the_card_even_while_the_disk_stalls(table, stall):
    do.start_cards(table)
    table.press("guess")
    table.down("peek")
    stall()
    table.press("higher")
    assert table.picture("pod").getbbox() is None


def test_a_roll_is_acknowledged_only_once_it_is_stored(table, stall, mocker):
    do.start_dice(table, 1)
    do.bet_and_lock(table, ("hi", 1))
    acknowledge, resume = mocker.patch.object(table.dice.reader, "acknowledge"), stall()
    do.post(table, Thrown((1, 2), 6, table.loop.console.ticket, receipt="r"))
    acknowledge.assert_not_called()
    resume()
    acknowledge.assert_called_once_with("r")


def test_the_dice_are_armed_once_the_lock_is_stored_and_before_it_shows(table, stall, mocker):
    do.start_dice(table, 1)
    do.bet(table, "hi")
    table.press("guess")
    headlines, resume = [], stall()
    arm = mocker.patch.object(table.dice.reader, "arm")
    arm.side_effect = lambda _: headlines.append(table.headline)
    table.press("guess")
    assert headlines == []
    resume()
    assert headlines == ["All bets in?"]


def test_a_restart_arms_the_same_ticket_and_takes_the_waiting_roll(
    table, start_hilo_table, tmp_path
):
    do.start_dice(table, 1)
    do.bet_and_lock(table, ("hi", 1))
    ticket = table.loop.console.ticket
    table.close()
    table = start_hilo_table(data=tmp_path)
    assert (table.headline, table.loop.console.ticket) == ("Your game was saved", ticket)
    do.post(table, Thrown((1, 2), 6, ticket, receipt="r"))
    assert do.game(table).chips == {"Heart": 103}


def test_a_restart_shows_the_last_result_again(table, start_hilo_table, tmp_path):
    do.start_cards(table)
    do.miss(table)
    shown, card = table.headline, do.hidden(table)
    table.close()
    table = start_hilo_table(data=tmp_path, seed=99)
    table.press("guess")
    assert (table.headline, do.hidden(table)) == (shown, card)


def test_a_file_set_aside_is_announced(table):
    do.post(table, Saved(0, None, Loss((3, 4), 2, kept_as="hilo.damaged-1.db")))
    table.wait(20)
    assert (table.headline, table.board.detail) == (
        "Damaged data set aside",
        "2 stored games lost moves.",
    )
    table.press("guess")
    assert table.headline == "Choose a game"


def test_an_unplugged_display_is_reported_and_play_goes_on(hilo_table, start_hilo_table):
    twin = start_hilo_table()
    hilo_table.unplug("display")
    for table in (hilo_table, twin):
        do.start_cards(table)
        do.play_turn(table)
    assert hilo_table.board.status == ("Display: unplugged",)
    hilo_table.plug("display")
    for table in (hilo_table, twin):
        table.wait(5)
    assert hilo_table.picture().tobytes() == twin.picture().tobytes()


@pytest.mark.parametrize("broken", [(Answering, "screen"), (oled.art, "card_back")])
def test_a_bug_is_logged_and_the_game_goes_back_a_move(table, mocker, caplog, broken):
    do.start_cards(table)
    play = do.state(table).play
    mocker.patch.object(*broken, side_effect=KeyError("the card is 12"))
    submit = mocker.spy(table.loop.writer, "submit")
    table.press("guess")
    assert (table.headline, do.state(table).play, submit.call_count) == (
        "Your game was saved",
        play,
        0,
    )
    assert "KeyError" in caplog.text
    assert "card is 12" not in caplog.text


def test_a_bug_on_a_timer_does_not_loop(hilo_table, mocker):
    mocker.patch.object(Guessing, "on_timeout", side_effect=ZeroDivisionError)
    do.start_cards(hilo_table, players=1)
    hilo_table.wait(3000)
    assert hilo_table.loop.bugs == 1


def test_a_bug_in_attract_mode_does_not_keep_the_table_awake(hilo_table, mocker):
    mocker.patch.object(Guessing, "on_timeout", side_effect=ZeroDivisionError)
    hilo_table.wait(3000)
    assert (hilo_table.loop.bugs, hilo_table.board.asleep) == (1, True)


def test_the_real_time_loop_feeds_the_watchdog(mocker):
    fed = threading.Semaphore(0)
    mocker.patch("hilo_device.app.host.watchdog_period", return_value=0.001)
    notify = mocker.patch("hilo_device.app.host.notify", side_effect=lambda _: fed.release())
    with Simulator(BAR) as simulator:
        assert all(fed.acquire(timeout=30) for _ in range(3))
    notify.assert_called_with("WATCHDOG=1")
    assert not simulator.running


def test_a_driver_may_stop_being_due_while_the_loop_looks(hilo_table, mocker):
    driver = mocker.Mock()
    type(driver).due = mocker.PropertyMock(side_effect=[0.0, None])
    hilo_table.loop.devices.parts.timed.append(driver)
    hilo_table.loop.step()
    driver.advance.assert_called_once()
