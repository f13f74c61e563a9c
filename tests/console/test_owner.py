from hilo_device.app.devices import Submission
from hilo_device.console.scenes.owner import NightFigures
from hilo_device.games import Roll
from hilo_device.games.dice.commands import KeyInRoll, Lock, SetStakes
from hilo_device.games.dice.settings import DiceSettings
from hilo_device.hal.events import DieShaken
from hilo_device.storage.reading import stored_games
from hilo_device.table.commands import BUTTONS
from tests.support import people as do


def reopened(table, start_hilo_table, folder, settings=""):
    table.close()
    return start_hilo_table(settings, data=folder)


def test_the_pin_is_stored_hashed_and_never_shown_to_the_room(start_hilo_table, tmp_path):
    table = start_hilo_table(data=tmp_path)
    do.become_owner(table, "3141")
    assert table.headline == "Owner"
    table = reopened(table, start_hilo_table, tmp_path)
    assert "3141" not in repr(do.state(table).notes.pin)
    do.menu(table, "Owner")
    boards = []
    table.watch = lambda: boards.append(table.board)
    do.enter_pin(table, "314")
    assert all(board == boards[0] for board in boards)
    do.enter_pin(table, "1")
    assert table.headline == "Owner"


def test_wrong_pins_are_slowed_even_across_a_restart(start_hilo_table, tmp_path):
    table = start_hilo_table(data=tmp_path)
    do.become_owner(table)
    do.choose(table, "Close this menu")
    table.hold("guess")
    for _ in range(3):
        do.choose(table, "Owner")
        do.enter_pin(table, "0000")
    table = reopened(table, start_hilo_table, tmp_path)
    do.menu(table, "Owner")
    assert table.board.detail.startswith("Try again in 13 seconds.")  # of 15, from the start
    table.wait(15)
    table.press("guess", "guess")
    do.enter_pin(table, "0000")
    table.press("guess")
    assert table.board.detail.startswith("Try again in 30 seconds.")


def test_the_menu_locks_itself(hilo_table):
    do.become_owner(hilo_table)
    do.choose(hilo_table, "Hi-Lo settings", "Sip limit")
    hilo_table.wait(121)
    hilo_table.press("guess")
    assert hilo_table.headline == "Choose a game"


def test_a_setting_is_kept_until_the_file_changes_it(start_hilo_table, tmp_path):
    table = start_hilo_table(data=tmp_path)
    do.become_owner(table)
    do.choose(table, "Hi-Lo-In settings", "Payouts", "Starting chips")
    do.dial(table, 500)
    for text, chips in (("", 500), ("[dice]\nstarting_chips = 70", 70), ("", 100)):
        table = reopened(table, start_hilo_table, tmp_path, text)
        dice = do.state(table).settings.of(DiceSettings)
        assert (dice.starting_chips, dice.paytable) == (chips, "balanced")


def test_limits_that_cross_are_refused(start_hilo_table):
    table = start_hilo_table("[dice]\nmax_stake = 4")
    do.become_owner(table)
    do.choose(table, "Hi-Lo-In settings", "Minimum bet")
    do.dial(table, 5)
    assert (do.screen(table).notice, do.state(table).settings.of(DiceSettings).min_stake) == (
        "Minimum is over maximum",
        1,
    )


def test_wiping_leaves_no_game_and_no_name(start_hilo_table, tmp_path):
    table = start_hilo_table('players = ["Wilhelmina", "Bo"]', data=tmp_path)
    do.start_cards(table, 2)
    do.hit(table)
    do.become_owner(table)
    do.choose(table, "Wipe the data")
    table.press("guess")
    table.close()
    assert not list(stored_games(tmp_path))
    assert not any(b"Wilhelmina" in file.read_bytes() for file in tmp_path.iterdir())


def test_the_figures_count_a_finished_game_while_its_ending_is_still_up(start_hilo_table):
    table = start_hilo_table("[dice]\nrounds = 1")
    do.start_dice(table)
    context = table.loop.console.context
    seat = context.view.seats[0].id
    for command in (SetStakes(seat, {"hi": 1}), Lock(), KeyInRoll(Roll((1, 2), 6))):
        assert NightFigures(context, do.scene(table)).screen().body.rows[0][1] == "0"
        table.loop.devices.inbox.put(Submission(BUTTONS, command))
        table.wait(0.2)
    assert do.game(table).over
    assert NightFigures(context, do.scene(table)).screen().body.rows[0][1] == "1"


def test_shutting_down_asks_first(hilo_table):
    do.become_owner(hilo_table)
    do.choose(hilo_table, "Shut down")
    assert hilo_table.running
    hilo_table.press("guess")
    assert not hilo_table.running


def test_bluetooth_dice_are_paired_by_rolling_them(start_hilo_table, mocker):
    table = start_hilo_table('[reader]\nkind = "pixels"')
    search = mocker.patch.object(table.dice.reader, "search", create=True)
    choose = mocker.patch.object(table.dice.reader, "choose", create=True)
    do.become_owner(table)
    do.choose(table, "Pair the dice")
    search.assert_called_once()
    do.post(table, *(DieShaken(f"00:00:00:00:00:0{name}", name) for name in "AABAC"))
    choose.assert_called_once_with(tuple(f"00:00:00:00:00:0{name}" for name in "ABC"))
    assert do.screen(table).notice == "Paired. Red is C"


def test_sound_has_a_volume_and_a_mute(start_hilo_table):
    table = start_hilo_table("[sound]\nspeaker = true")
    do.menu(table, "Volume")
    do.dial(table, 3)
    assert table.cues.get_nowait() == ("turn", 0.3)
    do.choose(table, "Sound", "Back")
    do.start_cards(table)
    do.hit(table)
    assert do.cues(table) == []
