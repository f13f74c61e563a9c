"""Hi-Lo-In, through the pins, the OLED's controller and a pty."""

from random import Random

from hilo_device.games import DiceGame, Roll
from hilo_device.hal.events import ReaderStatus, Thrown
from hilo_device.vision.findings import Rejection
from tests.support import people as do

CASINO = 'build = "bar"\n[dice]\nform = "casino"\nties = "ride"\n'


def chips(table):
    return list(do.game(table).chips.values())


def locked(table):
    do.start_dice(table)
    do.bet_and_lock(table, ("hi", 3), ("lo", 3))
    return table


def test_a_whole_game_at_one_press_and_a_throw_a_round(start_hilo_table):
    house = 'form = "casino"\nties = "ride"\nstarting_chips = 500\nrounds = 0'
    table = start_hilo_table(f"[dice]\n{house}")
    do.start_dice(table)
    do.bet(table, "hi", 6)
    do.bet_and_lock(table, ("doubles", 2), ("in", 5))
    mat = (("Heart", "hi", 6), ("Heart", "doubles", 2), ("Fish", "in", 5))
    game, rng = DiceGame.start(do.game(table).given, do.game(table).rules), Random(1)
    for _ in range(30):
        a, b, red = (rng.randint(1, 6) for _ in range(3))
        table.roll(a, b, red)
        for stake in mat:
            game = game.set_stake(*stake)
        game = game.settle(Roll((a, b), red))
        assert do.game(table).chips == game.chips
        table.press("guess")
    do.menu(table, "End the game")
    table.press("guess")
    ranking = {row.seat.id: int(row.score) for row in table.board.podium.ranking}
    assert ranking == {player: game.standing(player) for player in game.players}


def test_stakes_step_so_that_nothing_is_rounded(start_hilo_table):
    table = start_hilo_table(CASINO + "max_stake = 10")
    do.start_dice(table, 1)
    table.press("guess")
    seen = set()
    for button in ["higher"] * 4 + ["lower"] * 4:
        table.press(button)
        seen.add(do.screen(table).body.stake)
    assert seen == {0, 3, 6, 9}


def test_side_bets_open_with_a_main_bet_and_go_with_it(start_hilo_table):
    table = start_hilo_table(CASINO)
    do.start_dice(table, 1)
    table.press("higher", "higher", "higher")
    assert do.screen(table).keys[1] == "Pass"
    table.press("higher")
    do.bet(table, "hi")
    do.bet(table, "odd")
    do.bet(table, "hi", 0)
    assert chips(table) == [100]


def test_a_roll_while_bets_are_open_is_announced_and_ignored(hilo_table):
    do.start_dice(hilo_table, 1)
    do.bet(hilo_table, "hi", 3)
    hilo_table.roll(1, 1, 6)
    assert do.screen(hilo_table).notice == "Too early: bets open"
    hilo_table.press("guess", "guess")
    hilo_table.wait(5)
    assert do.game(hilo_table).rounds == 0


def test_a_tie_says_why_and_a_restart_names_the_round_shown(start_hilo_table, tmp_path):
    hilo_table = start_hilo_table(data=tmp_path)
    locked(hilo_table).roll(1, 5, 5)
    hilo_table.wait(3)
    assert hilo_table.board.detail == "Red matches a white."
    hilo_table.off(0.1)
    assert do.screen(hilo_table).body.text == "Hi-Lo-In, round 1."
    assert "1/10" in do.screen(hilo_table).badges


def test_half_a_line_from_before_the_lock_settles_nothing(hilo_table):
    do.start_dice(hilo_table, 1)
    do.bet(hilo_table, "hi", 3)
    hilo_table.press("guess")
    hilo_table.send("1,1,")
    hilo_table.press("guess")
    for text in ("6\n", "AT+GCAP\r\n", "1,1,7\n"):
        hilo_table.send(text)
    assert do.game(hilo_table).locked


def test_a_resent_throw_pays_once_and_each_is_acknowledged(hilo_table, mocker):
    table = locked(hilo_table)
    acknowledge = mocker.patch.object(table.dice.reader, "acknowledge")
    throw = Thrown((1, 2), 6, table.loop.console.ticket, sensed=False, receipt="r1")
    do.post(table, throw)
    table.press("guess")
    do.post(table, throw)
    assert (do.game(table).rounds, do.screen(table).notice) == (1, "")
    assert acknowledge.call_count == 2


def test_a_cocked_throw_is_made_again_with_bets_still_locked(hilo_table):
    table = locked(hilo_table)
    do.post(table, ReaderStatus("rolling"))
    table.press("guess", "lower", "back")
    do.post(table, ReaderStatus("refused", Rejection.COCKED))
    table.press("back")
    assert (table.headline, do.game(table).locked) == ("Throw all three again", True)
    table.roll(1, 2, 6)
    assert chips(table) == [109, 97]


def test_each_bad_throw_sounds_and_wakes_the_table(start_hilo_table):
    table = locked(start_hilo_table("[sound]\nspeaker = true"))
    table.wait(700)
    do.cues(table)
    do.post(table, *[ReaderStatus("refused", Rejection.COCKED)] * 2)
    assert (do.cues(table), table.headline) == (["error"] * 2, "Throw all three again")


def test_dice_that_never_land_can_be_keyed_in_from_the_menu(hilo_table):
    do.post(locked(hilo_table), ReaderStatus("rolling"))
    do.menu(hilo_table, "Enter the roll by hand")
    do.key_in(hilo_table, 5, 6, 1)
    assert chips(hilo_table) == [97, 109]


def test_a_table_that_rolls_for_itself_takes_no_keyed_dice(start_hilo_table):
    table = locked(start_hilo_table('[reader]\nkind = "table"'))
    table.press("lower")
    assert table.headline == "Bets locked"


def test_without_the_reader_the_round_is_keyed_in_or_rolled(hilo_table):
    table = locked(hilo_table)
    table.unplug("reader")
    assert do.screen(table).badges == ("1/10", "⚄ off")
    table.press("lower")
    do.key_in(table, 5, 6, 1)
    assert chips(table) == [97, 109]
    table.press("guess", "guess")
    table.plug("reader")
    table.press("guess")
    assert do.screen(table).badges == ("3/10", "⚄ ok")
    table.roll(2, 2, 2)
    assert do.game(table).rounds == 3


def test_a_misread_is_corrected_and_its_payouts_reversed(hilo_table):
    table = locked(hilo_table)
    table.roll(2, 3, 6)
    do.menu(table, "Undo: fix the roll")
    do.key_in(table, 2, 3, 1)
    assert (chips(table), do.game(table).rounds) == ([97, 109], 1)


def test_a_roll_by_the_table_or_our_firmware_stands(hilo_table):
    table = locked(hilo_table)
    table.press("guess", "back")
    assert do.screen(table).notice == "Too late to fix the roll"
    table.press("guess")
    do.post(table, Thrown((1, 2), 6, table.loop.console.ticket, sensed=False))
    table.press("back")
    assert do.screen(table).notice == "Too late to fix the roll"


def test_a_cameras_reading_waits_can_be_fixed_and_outlasts_a_restart(start_hilo_table, tmp_path):
    table = locked(start_hilo_table(data=tmp_path))
    ticket = table.loop.console.ticket
    do.post(table, Thrown((2, 3), 6, ticket, confirm=True), Thrown((2, 3), 1, ticket, confirm=True))
    assert (table.board.body.reading, chips(table)) == ((2, 3, 6), [97, 97])
    table.close()
    table = start_hilo_table(data=tmp_path)
    table.press("guess")
    assert table.board.body.reading == (2, 3, 6)
    table.press("lower")
    do.key_in(table, 2, 3, 1)
    assert chips(table) == [97, 109]


def test_a_player_out_of_chips_is_offered_a_refill_that_the_standings_count(start_hilo_table):
    table = start_hilo_table("[dice]\nstarting_chips = 3")
    locked(table).roll(1, 2, 6)
    table.press("guess")
    assert table.headline == "Fish is out of chips"
    table.press("guess")
    assert (do.game(table).chips["Fish"], do.game(table).standing("Fish")) == (3, -3)


def test_with_physical_chips_the_table_only_calls_the_winners(start_hilo_table):
    table = start_hilo_table(CASINO)
    do.start_dice(table, "Real chips")
    table.press("guess")
    table.roll(3, 4, 5)
    paid = dict(do.screen(table).body.rows)
    assert paid == {"Hi": "8:3", "No In": "3:2", "Red 5": "5:1", "Straight": "8:1"}
