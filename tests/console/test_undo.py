from tests.support import people as do


def test_a_first_guess_is_taken_back_with_the_same_card(hilo_table):
    do.start_cards(hilo_table)
    card = do.hidden(hilo_table)
    hilo_table.press("guess", "back")
    assert (hilo_table.headline, do.hidden(hilo_table)) == ("Fish: guess the card", card)


def test_several_turns_are_undone_asking_each_time(start_hilo_table):
    table = start_hilo_table("")
    do.start_cards(table)
    games = []
    for _ in range(4):
        games.append(do.game(table))
        do.play_turn(table)
    for game in reversed(games):
        do.menu(table, "Undo the turn")
        assert do.game(table) != game
        table.press("guess")
        assert (do.game(table), do.screen(table).notice) == (game, "Undone: the turn")
    do.menu(table, "Undo")
    assert do.screen(table).notice == "Nothing to undo"
