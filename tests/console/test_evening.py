"""What a table of guests meets: names, quick bets, endings, the next group, and no traps."""

from itertools import product
from random import Random

import pytest

from hilo_device.app.devices import Submission
from hilo_device.console.screens import in_pages
from hilo_device.engine.moves import Closed, Undone
from hilo_device.games.dice.spots import SPOTS
from hilo_device.hal.events import PartStatus
from hilo_device.hal.faults import Fault, Part
from hilo_device.storage.reading import stored_games
from hilo_device.table.commands import BUTTONS
from hilo_device.table.seating import Rename
from hilo_device.views import oled
from tests.support import people as do
from tests.support.monkey import fiddle
from tests.support.sampling import sampled

THREE = 'players = ["Ann", "Bo", "Cy"]\n'
CASINO = THREE + '[dice]\nform = "casino"\n'
CAPPED = THREE + '[cards]\npreset = "screw-the-dealer"\nnightly_cap = 14\n'


def names(table):
    return [seat.name for seat in table.loop.table.view.seats]


def test_a_name_is_spelt_in_the_middle_of_a_game_and_remembered_for_the_next(hilo_table):
    do.start_cards(hilo_table)
    hilo_table.press("guess", "higher")
    do.menu(hilo_table, "Seats", "Fish", "Change name")
    do.spell(hilo_table, "Priya")
    do.choose(hilo_table, "Back", "End the game")
    hilo_table.press("guess", "guess", "guess", "guess")
    assert do.screen(hilo_table).body.note == "Heart, Priya, Sun"


@pytest.mark.parametrize("start", [do.start_cards, do.start_dice])
def test_a_seats_first_name_is_never_shown_once_it_has_another(start_hilo_table, start):
    table, chance = start_hilo_table('build = "bar"'), Random(2)
    start(table, 2)
    for seat in ("Heart", "Fish"):
        do.post(table, Submission(BUTTONS, Rename(seat, f"Zed {len(seat)}")))
    table.wait(3)
    for _ in range(120):
        fiddle(table, chance)
        board, screen = table.board, do.screen(table)
        words = [board.headline, board.detail, board.choices, screen.who, screen.title]
        words += [getattr(screen.body, field, "") for field in ("loser", "dealer", "text", "names")]
        if board.demo or "Who is it?" in words or {"Heart", "Fish"} & {*names(table)}:
            continue
        assert "Heart" not in str(words)
        assert "Fish" not in str(words)


@pytest.mark.parametrize(
    "twins", [("李伟", "李维"), ("Alexandra-Josephine I", "Alexandra-Josephine K")]
)
def test_names_that_are_drawn_alike_still_look_different(start_hilo_table, twins):
    table = start_hilo_table(f"players = {list(twins)}")
    do.start_cards(table, 2)
    screen, context = do.screen(table)._replace(notice=""), table.loop.console.context
    assert len({oled.draw(screen._replace(who=context.tag(name))).tobytes() for name in twins}) == 2


def after_a_round(table):
    do.start_dice(table, 3)
    for _ in range(3):
        do.bet(table, "hi", 6)
        do.bet(table, "odd", 2)
        table.press("guess")
    table.press("guess")
    table.roll(2, 3, 1)
    return table


def test_every_side_bet_is_three_presses_from_the_slip(start_hilo_table):
    table = after_a_round(start_hilo_table(CASINO))
    table.press("lower", "guess", "guess")
    for spot in (spot for spot, each in SPOTS.items() if not each.main):
        before = table.clock.now()
        do.pick_spot(table, spot)
        assert round((table.clock.now() - before) / 0.5) <= 3
        assert do.screen(table).body.stake == 2
        while not do.screen(table).has_menu:
            table.hold("guess")


def test_one_seat_changes_its_main_bet_and_every_other_bet_stays(start_hilo_table):
    table = after_a_round(start_hilo_table(CASINO))
    table.press("higher")
    do.choose(table, "Bo")
    table.press("lower", "guess", "guess", "guess")
    same = {"hi": 6, "odd": 2}
    assert do.game(table).bets == {"Ann": same, "Bo": {"lo": 6, "odd": 2}, "Cy": same}
    assert do.game(table).locked


def test_a_tap_takes_the_next_chip_and_holding_reaches_any_stake(hilo_table):
    do.start_dice(hilo_table, 1)
    hilo_table.press("guess", "higher")
    assert do.screen(hilo_table).body.stake == 10
    hilo_table.hold("lower", 0.55)
    assert do.screen(hilo_table).body.stake == 4


def test_a_big_win_is_the_headline_and_the_last_round_is_announced(start_hilo_table):
    table = start_hilo_table(CASINO + "rounds = 2")
    do.start_dice(table, 1)
    do.bet(table, "in", 1)
    do.bet_and_lock(table, ("skip-odd", 2))
    table.roll(1, 5, 3)
    assert (table.headline, table.board.big_win) == ("Ann wins 74 at 35:1!", True)
    table.wait(4.5)
    assert do.screen(table).notice == "Next is the last round!"
    table.press("guess")
    table.roll(1, 5, 6)
    table.press("guess", "guess")  # the second comes too soon to skip the ending
    assert table.headline == "Game over: Ann wins!"
    table.wait(1)
    table.press("lower")
    assert (do.game(table).rounds, do.game(table).chips) == (0, {"Ann": 100})


def test_headlines_say_who_hit_who_drinks_and_what_the_cap_means(start_hilo_table):
    table, said = start_hilo_table(CAPPED), []
    do.start_cards(table)
    for _ in range(3):
        do.hit(table)
        said.append((table.headline, table.board.detail))
        table.press("guess")
    assert said == [
        ("Bo hits! Ann drinks 10 sips", ""),
        (
            "Cy hits! Ann drinks 4 sips +6 pts",
            "Ann has reached the sip limit: only points from now on.",
        ),
        ("Bo hits! Ann takes 10 points", "That is 2 hits in a row."),
    ]


@pytest.mark.parametrize(
    ("left", "minutes"),
    sampled(
        product(["a game", "an ending", "the first screen"], [5, 20, 600]),
        quick=[("a game", 600), ("a game", 20), ("an ending", 20), ("the first screen", 5)],
    ),
)
def test_a_new_group_is_playing_in_five_presses_with_nothing_inherited(
    start_hilo_table, left, minutes
):
    table = start_hilo_table(CAPPED)
    do.start_cards(table)
    for _ in range(2):
        do.hit(table)
        table.press("guess")
    if left != "a game":
        do.menu(table, "End the game")
        table.press(*["guess"] * (1 if left == "an ending" else 2))
    table.wait(60 * minutes)
    table.press(
        "guess", *(("higher", "guess") if left == "a game" else ("guess", "lower")), "guess"
    )
    do.choose(table, "Start")
    assert names(table) == ["Heart", "Fish", "Sun"]
    assert set(table.board.body.units.values()) == {"sips"}
    assert do.state(table).notes.tab == ({"Ann": 14} if minutes < 360 else {})  # hers, by name


def test_after_a_restart_three_taps_start_the_same_people_again(start_hilo_table, tmp_path):
    table = start_hilo_table(CAPPED, data=tmp_path)
    do.start_cards(table)
    do.hit(table)
    do.end_game(table)
    table.close()
    table = start_hilo_table(CAPPED, data=tmp_path)
    table.press("guess", "guess", "guess")
    assert (names(table), do.state(table).notes.tab) == (["Ann", "Bo", "Cy"], {"Ann": 10})
    assert table.headline.endswith("guess the card")


def test_attract_mode_shows_the_records(start_hilo_table):
    table = after_a_round(start_hilo_table(CASINO))
    table.press("guess")
    table.roll(1, 3, 5)
    do.end_game(table)
    table.wait(121)
    assert [(each.title, each.records[0][1:3]) for each in table.board.records] == [
        ("Best tonight", ("+30 in one round", "Ann")),
        ("Best ever", ("+30 in one round", "Ann")),
    ]


@pytest.mark.parametrize("settings", ["", 'build = "bar"\n[cards]\ndeck = "real"'])
@pytest.mark.parametrize("first", [(), ("higher",)], ids=["cards", "dice"])
def test_guess_alone_destroys_nothing(start_hilo_table, tmp_path, settings, first):
    table, chance = start_hilo_table(settings, data=tmp_path), Random(1)
    table.press(*first)
    for _ in range(60):
        table.hold("guess", chance.choice((0.08, 0.08, 0.08, 0.3, 0.6, 2)))
    table.close()
    [game] = stored_games(tmp_path)
    assert len(game.moves) > 10
    assert not any(isinstance(move, Undone | Closed) for _, move in game.moves)


def test_a_short_hold_is_no_bluff_and_the_dealer_sees_the_countdown(start_hilo_table):
    table = start_hilo_table("")
    do.start_cards(table)
    table.press("guess")
    assert do.screen(table).keys[1] == "Hold: peek"
    table.hold("guess", 0.35)
    assert (do.screen(table).notice, do.game(table).told) == ("Hold it longer to peek", None)
    table.wait(10)
    assert do.screen(table).body.countdown == table.board.countdown == 5
    table.hold("guess")
    assert (do.screen(table).keys[1], table.board.countdown) == ("Correct", 15)


def test_with_only_a_tv_the_table_answers_for_the_dealer(start_hilo_table):
    table = start_hilo_table('build = "keyboard"')
    table.wait(1)
    table.press("guess", "guess", "guess", "guess")
    assert table.board.keys == ("", "", "")
    table.wait(1.5)
    assert do.game(table).told or do.game(table).last


def test_with_only_a_tv_the_peek_key_holds_nothing_up(start_hilo_table):
    table = start_hilo_table('build = "keyboard"')
    table.wait(1)
    table.press("guess", "guess", "guess", "guess", "peek")
    assert table.board.countdown is None
    table.wait(1.5)
    assert do.game(table).told or do.game(table).last


def test_guess_turns_a_lessons_pages(hilo_table):
    hilo_table.press("lower", "lower", "guess", "guess", "guess")
    assert hilo_table.headline == "Guess near the middle"


def test_nothing_covers_the_instruction_to_lay_out_real_cards(hilo_table):
    do.set_up(hilo_table, "cards")
    do.choose(hilo_table, "Deck", "Start")
    assert (do.screen(hilo_table).title, do.screen(hilo_table).notice) == (
        "Lay out Ace to King",
        "",
    )


def test_no_item_is_alone_on_a_page():
    for count in range(2, 30):
        pages = in_pages(range(count), 4)
        assert [item for page in pages for item in page] == list(range(count))
        assert {len(page) for page in pages} <= {2, 3, 4}


def test_prompts_and_faults_name_the_controls_that_the_board_has(start_hilo_table):
    table = start_hilo_table('build = "adafruit-oled-bonnet"')
    labels = table.settings.labels
    do.start_cards(table)
    table.press("guess")
    do.post(table, PartStatus(Part.LOWER_BUTTON, Fault.STUCK))
    assert table.board.status == ("LEFT button: stuck",)
    assert table.board.buttons == labels[:3] != ("LOWER", "GUESS", "HIGHER")
    assert do.screen(table).body.hint in {
        f"Hide screen, hold {name}" for name in (labels.guess, labels.peek)
    }


def test_names_outlast_backing_out_of_the_set_up_and_a_typo_is_erased(hilo_table):
    table = hilo_table
    do.set_up(table, "cards", 5)
    do.choose(table, "Names and bots", "Fish", "Change name")
    do.spell(table, "Mikr")
    do.choose(table, "Mikr", "Change name", "Edit the name")
    table.hold("guess")
    do.spell(table, "e")
    for _ in range(3):
        table.hold("guess", 0.6)
    table.press("guess", "guess")
    assert names(table) == ["Heart", "Mike", "Sun", "Crown", "Tree"]


def test_a_stray_press_on_not_ours_loses_nothing(start_hilo_table):
    table = start_hilo_table(THREE)
    do.start_cards(table)
    do.hit(table)
    game = do.game(table)
    table.wait(1200)
    table.press("higher", "higher", "higher", "guess")
    table.hold("guess"), table.hold("guess")
    table.press("guess", "guess")
    assert (do.game(table), names(table)) == (game, ["Ann", "Bo", "Cy"])
