"""Hi-Lo with the virtual deck, through the pins and the OLED's controller."""

from hilo_device.games.cards.rules import RANKS
from hilo_device.games.cards.settings import CardSettings
from tests.support import people as do


def test_a_whole_game_on_the_basic_build(start_hilo_table):
    table = start_hilo_table('[cards]\nunit = "points"', seed=3)
    table.press("guess", "guess", "guess")
    owed, cards = dict.fromkeys(do.game(table).players, 0), []
    while "Game over" not in table.headline:
        do.play_turn(table)
        turn = do.game(table).last
        cards.append(turn.card)
        last = turn.guesses[-1]
        owed[turn.dealer if last == turn.card else turn.guesser] += abs(turn.card - last) or last
    assert sorted(cards) == sorted([*RANKS] * 3)
    assert {row.seat.name: int(row.score) for row in table.board.podium.ranking} == owed
    assert table.headline == f"Game over: {min(owed, key=owed.get)} wins!"


def test_the_cursor_starts_in_the_middle_and_keeps_to_possible_ranks(hilo_table):
    table = hilo_table
    do.start_cards(table)
    assert table.board.body.cursor == 7
    card = do.hidden(table)
    table.hold("lower" if card > 1 else "higher", 2)
    first = table.board.body.cursor
    assert first in (1, 13)
    table.press("guess")
    do.answer(table, first, card)
    assert table.board.body.cursor == (7 if first == 1 else 6)
    table.hold("lower" if first == 1 else "higher", 2)
    assert abs(table.board.body.cursor - first) == 1
    assert table.lit >= {"guess"}
    assert ("lower" if first == 1 else "higher") not in table.lit


def test_the_second_miss_is_warned_of_and_takes_the_deck(hilo_table):
    do.start_cards(hilo_table)
    assert not do.screen(hilo_table).body.warning
    do.miss(hilo_table)
    hilo_table.press("guess")
    assert do.screen(hilo_table).body.warning == "Miss = you deal"
    do.miss(hilo_table)
    screen = do.screen(hilo_table)
    assert (do.without_symbols(screen.who), screen.title) == ("Sun", "now deals")


def test_a_false_answer_is_corrected(hilo_table):
    do.start_cards(hilo_table)
    card = do.hidden(hilo_table)
    do.pick_rank(hilo_table, 1 if card > 1 else 2)
    hilo_table.hold("peek")
    hilo_table.press("guess")
    assert "Nice try" in do.screen(hilo_table).notice
    assert card in do.game(hilo_table).possible


def test_a_dawdling_dealer_is_answered_for_but_not_while_peeking(hilo_table):
    do.start_cards(hilo_table)
    hilo_table.press("guess")
    hilo_table.hold("peek", 20)
    assert "higher or lower?" in hilo_table.headline
    hilo_table.wait(15)
    assert "higher or lower?" not in hilo_table.headline


def test_a_double_tap_does_not_answer_for_the_dealer(hilo_table):
    do.start_cards(hilo_table)
    for _ in range(2):
        hilo_table.down("guess")
        hilo_table.wait(0.06)
        hilo_table.up("guess")
        hilo_table.wait(0.1)
    assert "higher or lower?" in hilo_table.headline


def test_with_two_players_a_double_tap_on_next_makes_no_guess(hilo_table):
    do.start_cards(hilo_table, 2)
    do.miss(hilo_table)
    hilo_table.down("guess")
    hilo_table.wait(0.06)
    hilo_table.up("guess")
    hilo_table.wait(0.1)
    hilo_table.press("guess")
    assert hilo_table.headline == "Fish: guess the card"


def test_a_button_held_across_a_change_of_hands_moves_nothing(hilo_table):
    do.start_cards(hilo_table)
    card = do.hidden(hilo_table)
    do.pick_rank(hilo_table, 1 if card > 1 else 13)
    hilo_table.hold("higher", 2)
    assert hilo_table.board.body.cursor == do.game(hilo_table).middle


def test_the_stuck_dealer_may_play_on_and_give_up_later(hilo_table):
    do.start_cards(hilo_table)
    do.play_until_stuck(hilo_table)
    game = do.game(hilo_table)
    assert len(game.open_ranks) == 3
    do.choose(hilo_table, "Play on")
    assert "guess the card" in hilo_table.headline
    do.menu(hilo_table, "Dealer gives up", "Show the rest")
    assert do.game(hilo_table).drinks[game.dealer] == game.drinks[game.dealer] + game.deck_sum
    hilo_table.press("guess", "back")
    do.menu(hilo_table, "Dealer gives up", "Mercy")
    assert do.game(hilo_table).drinks == game.drinks
    assert "Game over" in hilo_table.headline


def test_seats_join_and_leave_between_turns_and_keep_their_totals(start_hilo_table):
    table = start_hilo_table('players = ["Ann", "Bo", "Cy", "Di"]')
    do.start_cards(table)
    do.miss(table)
    table.press("guess")
    owed = do.game(table).drinks["Bo"]
    do.menu(table, "Seats", "Someone joins", "Di", "Ann")
    do.menu(table, "Seats", "Bo", "Leave the game")
    do.menu(table, "Seats", "Ann", "Leave the game")
    game = do.game(table)
    assert (game.players, game.dealer, game.misses) == (("Di", "Cy"), "Di", 0)
    do.menu(table, "Seats", "Someone joins", "Bo", "Cy")
    assert do.game(table).drinks["Bo"] == owed > 0


def test_one_person_plays_against_bots_and_cannot_see_their_card(hilo_table):
    table = hilo_table
    do.set_up(table, "cards", 1)
    do.choose(table, "Dealer")
    do.dial(table, "Bot Bit")
    do.choose(table, "Start")
    table.hold("peek", 0.1)
    assert "peek" not in table.lit
    table.wait(10)
    assert table.headline == "Heart: guess the card"
    assert do.game(table).last.guesser == "Bot Cog"


def test_the_coach_plays_safe_when_a_miss_would_take_the_deck(start_hilo_table):
    table = start_hilo_table("[cards]\ncoach = true")
    do.start_cards(table)
    table.wait(3)
    assert table.board.detail.startswith("Seven: 23% chance. Best:")
    table.hold("lower", 2)
    assert do.screen(table).body.chance == "15%"
    do.miss(table)
    table.press("guess")
    assert "Play safe" in table.board.detail


def test_house_rules_chosen_at_set_up_hold_for_that_game_only(hilo_table):
    do.set_up(hilo_table, "cards")
    do.choose(hilo_table, "Rules")
    do.dial(hilo_table, "10 and 5")
    do.choose(hilo_table, "Start")
    do.hit(hilo_table)
    assert (do.game(hilo_table).last.owed, sum(do.game(hilo_table).left)) == (10, 51)
    assert do.state(hilo_table).settings.of(CardSettings).preset == "published"


def test_a_result_shown_again_after_a_restart_is_called_the_previous_turn(
    start_hilo_table, tmp_path
):
    table = start_hilo_table("", data=tmp_path)
    do.start_cards(table)
    do.pick_rank(table, card := do.hidden(table))
    do.answer(table, card, card)
    table.off(0)
    table.press("guess")
    assert do.screen(table).notice == "The previous turn"
