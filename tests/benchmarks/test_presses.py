from benchmarks import presses


def test_six_names_take_at_most_150_presses():
    assert presses.names() <= 150


def test_six_people_change_their_bets_in_few_presses():
    assert presses.rounds(casino=False, new_stakes=True, seed=0)[1] <= 34
    assert presses.rounds(casino=True, new_stakes=False, seed=0)[1] <= 53


def test_five_regulars_sit_down_in_at_most_20_presses():
    assert presses.regulars(300, company=True) <= 20
