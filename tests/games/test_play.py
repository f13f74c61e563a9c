import pytest

from hilo_device.engine.moves import Closed, Joined, Left, Undone
from hilo_device.engine.play import replay_moves
from hilo_device.games import CardRules, DiceRules, IllegalMove, Roll
from hilo_device.games.cards.moves import Answered, CardsOpened, Dealt, Guessed, Revealed
from hilo_device.games.dice.moves import Corrected, DiceOpened, Locked, Refilled, Rolled, Staked

CARDS = CardsOpened(("Ann", "Bo", "Cy"), "Ann", CardRules())
TURN = Dealt(9), Guessed(7), Answered("higher"), Guessed(13), Revealed(9)
DICE = DiceOpened({"Ann": 10}, DiceRules("casino", "ride"))
BET = Staked((("Ann", "hi", 10),)), Locked(1)
HI, LO, TIE = Roll((2, 4), 6), Roll((2, 4), 1), Roll((2, 4), 4)


def played(*moves):
    return replay_moves(moves)


@pytest.mark.parametrize("count", range(1, 6))
def test_undo_returns_to_the_game_and_card_as_they_were(count):
    undone, earlier = played(CARDS, *TURN, Undone(count)), played(CARDS, *TURN[:-count])
    assert (undone.game, undone.hidden) == (earlier.game, earlier.hidden)


def test_a_second_undo_goes_further_back():
    assert played(CARDS, *TURN, Undone(2), Undone(3)).game == played(CARDS).game


def test_undo_gives_a_bot_its_seat_back():
    moves = CARDS, Joined("Bot", bot=True), Left("Bot")
    assert played(*moves).bots == set()
    assert played(*moves, Undone(1)).bots == {"Bot"}


def test_the_dealt_card_is_in_neither_the_game_nor_any_repr():
    low, high = (played(CARDS, Dealt(card)) for card in (2, 12))
    assert (low.game, repr(low)) == (high.game, repr(high))
    assert "12" not in repr(Dealt(12))


def test_several_stakes_and_the_lock_can_be_undone():
    both = Staked((("Ann", "hi", 3), ("Ann", "odd", 1)))
    play = played(DICE, both, Locked(7), Undone(1))
    assert (play.ticket, play.game.locked, play.game.staked("Ann")) == (None, False, 4)
    assert play.apply(Undone(1)).game == played(DICE).game


@pytest.mark.parametrize("source", ["keyed", "sensed"])
def test_a_correction_reverses_the_roll_and_all_since(source):
    since = Refilled("Ann", 50), Joined("Bo", chips=5), Staked((("Ann", "lo", 30),))
    corrected = played(DICE, *BET, Rolled(LO, source), *since, Corrected(TIE))
    assert corrected.game == played(DICE, *BET, Rolled(TIE, source)).game
    assert corrected.apply(Corrected(HI)).game.chips == {"Ann": 36}


def test_a_long_night_keeps_only_the_last_round_in_memory():
    play = played(DICE, *[Locked(1), Rolled(HI, "table")] * 50)
    assert (play.game.rounds, len(list(play.history()))) == (50, 2)


def test_closing_returns_the_stakes_and_forgets_the_card():
    assert played(DICE, *BET, Closed()).game.chips == {"Ann": 10}
    assert played(CARDS, Dealt(9), Closed()).hidden is None


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ([], "starts with its opening"),
        ([Guessed(7)], "starts with its opening"),
        ([CARDS, *TURN[:2], Answered("lower")], "always true"),
        ([CARDS, *TURN[:4], Revealed(13)], "not the card that was dealt"),
        ([CARDS, *TURN[:2], Dealt(8)], "cannot be dealt"),
        ([CARDS, *TURN, Undone(6)], "nothing more to undo"),
        ([CARDS, *TURN, Undone(0)], "at least one"),
        ([CARDS, Locked(1)], "no move of Hi-Lo"),
        ([CARDS, Closed(), Undone(1)], "closed"),
        ([DICE, Guessed(7)], "no move of Hi-Lo-In"),
        ([DICE, Rolled(HI, "table")], "locked before the roll"),
        ([DICE, *BET, Rolled(LO, "keyed"), Undone(1)], "is final"),
        ([DICE, Corrected(HI)], "can be corrected"),
        ([DICE, *BET, Rolled(LO, "table"), Corrected(HI)], "can be corrected"),
        ([DICE, *BET, Rolled(LO, "firmware"), Corrected(HI)], "can be corrected"),
    ],
)
def test_an_illegal_log_is_refused(moves, cause):
    with pytest.raises(IllegalMove, match=cause):
        played(*moves)
