"""Standings, regulars, initials and struck names."""

from collections import Counter, defaultdict
from random import Random

import pytest

from hilo_device.games.cards.commands import Answer, Guess, StartCards
from hilo_device.games.cards.moves import CardFeat
from hilo_device.games.dice.commands import StartDice
from hilo_device.games.dice.moves import DiceFeat
from hilo_device.records.export import record_of
from hilo_device.records.replay import replay, result_of
from hilo_device.table import standings
from hilo_device.table.commands import BUTTONS, OWNER, Reason
from hilo_device.table.ending import EndGame, Rematch, Undo
from hilo_device.table.groups import NewGroup
from hilo_device.table.nights import QUARTER, Night
from hilo_device.table.owner import NewNight
from hilo_device.table.regulars import (
    AllowName,
    ForgetName,
    SeatRegulars,
    SignRecord,
    StrikeName,
    known_names,
)
from hilo_device.table.seating import AddBot, Join, OpenLobby, Rename
from hilo_device.table.seats import Seat
from hilo_device.table.standings import LADDER_NIGHTS, MOST_REGULARS, Score, Standings
from tests.support.core import NAMES, Core
from tests.support.sampling import sampled

ONE_ROUND = "[dice]\nrounds = 1"


def seat(core, kind, names, guests=0):
    core.do(BUTTONS, SeatRegulars(kind, tuple(names)), *[Join()] * guests)
    core.do(BUTTONS, StartDice() if kind == "dice" else StartCards(None))


def win(core, *stakes):
    """One round, in which each seat wins three times its stake."""
    core.bet(**{s.id: {"hi": n} for s, n in zip(core.view.seats, stakes, strict=False)})
    core.lock().throw(1, 2, 6)


def play_at_random(core, chance):
    while not core.game.over:
        if core.play.kind == "dice":
            spots = ("hi", "lo", "in")
            core.bet(**{p: {chance.choice(spots): chance.randint(1, 3)} for p in core.game.players})
            core.lock().throw(*(chance.randint(1, 6) for _ in range(3)))
        else:
            guess_at_random(core, chance)


def guess_at_random(core, chance):
    core.do(BUTTONS, Guess(chance.choice(core.game.possible)))
    if len(core.game.guesses) == 1:
        core.do(BUTTONS, Answer(None))


def points(lines):
    return {line.name: line.points for line in lines}


def from_records(records):
    """Each night's and each group's points, with none of the table's own counting."""
    nights, groups = defaultdict(Counter), defaultdict(Counter)
    for record in records:
        result = result_of(replay(record))
        merit = result.get("standings") or {p: -owed for p, owed in result["drinks"].items()}
        night, group = nights[record["night"]], groups[record["group"]]
        for name, symbol in record.get("was", {}).items():
            earlier = group.pop(symbol)
            group[name] += earlier
            night[name] += earlier
        for name, own in merit.items():
            beaten = sum(own > other for other in merit.values())
            group[name] += beaten
            if name not in record.get("unnamed", ()):
                night[name] += beaten
    return nights, groups


@pytest.mark.parametrize("seed", sampled(range(3), quick=[0]))
def test_three_nights_with_no_clock_agree_with_the_exported_records(seed):
    core, chance, shown = Core("[dice]\nrounds = 3", seed), Random(seed), []
    for night in (1, 2, 3):
        for number in range(3):
            if core.view.last_group:
                if number:
                    core.clock.time += 600
                else:
                    core.restart()  # switched off, for nobody knows how long
                core.do(BUTTONS, NewGroup())
            names = chance.sample(NAMES, chance.randint(2, 5))
            seat(core, chance.choice(("cards", "dice")), names, guests=1)
            play_at_random(core, chance)
            core.do(BUTTONS, Rematch())
            if number == 1:
                core.do(BUTTONS, Rename(core.view.seats[-1].id, f"Newcomer {night}"))
            play_at_random(core, chance)
            before_closing = core.view.standings
            core.do(BUTTONS, EndGame())
            assert core.view.standings == before_closing
            shown.append(core.view.standings)

    nights, groups = from_records(record_of([(0, m) for m in log]) for log in core.store.games)
    assert (list(nights), list(groups)) == ([1, 2, 3], list(range(1, 10)))
    assert [points(each.of_group()) for each in shown] == list(map(dict, groups.values()))
    assert [points(each.of_night()) for each in shown[2::3]] == list(map(dict, nights.values()))
    assert points(shown[-1].ladder()) == sum(nights.values(), Counter())
    core.do(OWNER, NewNight())
    core.restart()
    champions = [{n for n in each if each[n] == max(each.values())} for each in nights.values()]
    assert [set(night.champions) for night in core.table.nights[:0:-1]] == champions
    assert core.table.nights[1].came_back == len(nights[3].keys() & {*nights[1], *nights[2]})
    for regular in core.view.standings.regulars:
        assert regular.nights == sum(regular.name in night for night in nights.values())
        assert regular.titles == sum(regular.name in each for each in champions)


def test_bots_are_not_beaten_and_a_game_stopped_early_gives_nothing():
    core = Core(ONE_ROUND)
    core.do(BUTTONS, SeatRegulars("dice", ("Ann", "Bo")), AddBot(), StartDice())
    win(core, 50, 40)
    assert points(core.view.standings.of_group()) == {"Ann": 1, "Bo": 0}
    core.do(BUTTONS, EndGame())
    core.start_cards(2).miss()
    core.do(BUTTONS, EndGame())
    assert points(core.view.standings.of_night()) == {"Ann": 1, "Bo": 0}


def test_a_game_left_at_its_ending_decides_that_nights_champion():
    core = Core(ONE_ROUND).start_dice(2)
    win(core, 1, 2)
    core.clock.time += 7 * 3600
    core.table.keep_time()
    assert core.table.nights[1].champions == ("Bo",)
    assert core.view.standings.of_night() == core.view.standings.of_group() == ()


def test_points_stay_with_the_name_when_someone_else_takes_the_seat():
    core = Core(ONE_ROUND).start_dice(2)
    win(core, 2, 1)
    core.do(BUTTONS, Rematch(), Rename("Ann", "Zed"))
    win(core, 1, 1)
    assert points(core.view.standings.of_group()) == {"Ann": 1, "Bo": 0, "Zed": 0}


def after(kept, night, *names, earlier=(), day=None):
    quarters = {} if day is None else {day * 86400 // QUARTER: 1}
    scores = [Score(Seat(name, name, 0), 1, True, {}) for name in names]
    return kept.with_game(scores, (Night(night, quarters=quarters), *earlier))


def test_the_ladder_drops_old_nights_by_count_or_by_true_date():
    first = after(Standings(), 0, "Ann")
    assert "Ann" in points(after(first, LADDER_NIGHTS - 1, "Bo").ladder())
    assert "Ann" not in points(after(first, LADDER_NIGHTS, "Bo").ladder())
    dated = (Night(0, quarters={0: 1}),)
    assert "Ann" in points(after(first, 1, "Bo", earlier=dated, day=28).ladder())
    assert "Ann" not in points(after(first, 1, "Bo", earlier=dated, day=29).ladder())


def test_passers_by_do_not_push_a_regular_out_and_nothing_grows():
    kept = Standings()
    for night in range(100):
        kept = after(kept, night, *(f"Once {night} {n}" for n in range(20)))
        kept = after(kept, night, "Daily", *["Rarely"] * (night % 25 < 2))
    assert len(kept.regulars) == MOST_REGULARS
    assert (kept.regular("Rarely").nights, kept.regular("Daily").nights) == (8, 100)
    assert len(kept.regular("Daily").points) == LADDER_NIGHTS
    assert len(kept.members) <= standings.MOST_IN_A_GROUP


@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize(("typed", "holders"), [("jo", ["JO", "Ann"]), (None, ["Ann"])])
def test_an_unnamed_seat_holds_a_record_only_by_initials(closed, typed, holders):
    core = Core(ONE_ROUND)
    seat(core, "dice", ["Ann"], guests=2)
    win(core, 1, 5, 2)
    if closed:
        core.do(BUTTONS, EndGame())
    [record] = core.view.unsigned
    assert (record.seat.name, record.score) == ("Fish", 15)
    assert core.refusal(BUTTONS, SignRecord("Fish", "ABCD")) is Reason.BAD_NAME
    assert core.refusal("Ann", SignRecord("Fish", "ANN")) is Reason.NOT_YOUR_SEAT
    core.do(BUTTONS, SignRecord("Fish", typed))
    core.restart()
    assert not core.view.unsigned
    core.do(OWNER, NewNight())
    assert [holder.name for holder in core.view.records[DiceFeat.BEST_WIN]] == holders


def test_an_earlier_releases_symbols_give_up_their_names_but_not_their_scores():
    core = Core(ONE_ROUND)
    core.store.notes["records"] = {"best-win": [["Heart", 9], ["Ann", 5]]}
    core.restart()
    seat(core, "dice", ["Sun", "Bo"])
    win(core, 4)
    core.do(BUTTONS, EndGame())
    core.restart()
    assert core.view.records == {"best-win": (("Sun", 12), ("???", 9), ("Ann", 5))}


@pytest.mark.parametrize("players", [2, 5])
def test_a_small_group_has_no_more_turns_in_which_to_set_a_record(players):
    core = Core().start_cards(players)
    while not core.game.over:
        core.hit()
    core.do(BUTTONS, EndGame())
    assert core.view.records.keys() == {CardFeat.LONG_ODDS, CardFeat.OPENING_HITS}
    assert core.view.records[CardFeat.OPENING_HITS][0].score == 4


def test_a_hit_is_worth_the_odds_against_it_unless_a_result_was_undone():
    for undone, records in ((False, {CardFeat.LONG_ODDS: (("Bo", 13),)}), (True, {})):
        core = Core().start_cards(2)
        if undone:
            core.hit()
            while core.game.last or core.game.guesses:
                core.do(BUTTONS, Undo())
        core.hit()
        core.do(BUTTONS, EndGame())
        assert core.view.records == records


@pytest.mark.parametrize("remove", [StrikeName, ForgetName])
@pytest.mark.parametrize("when", ["ending", "closed", "lobby", "playing"])
def test_a_removed_name_is_nowhere_to_be_seen(remove, when):
    core = Core(ONE_ROUND)
    core.do(BUTTONS, OpenLobby("dice", 0), Join(), Join("Bo"), Rename("Heart", "Rude"), StartDice())
    win(core, 5, 1)
    core.do(OWNER, NewNight())
    core.do(BUTTONS, Rematch())
    win(core, 6, 1)
    steps = {"closed": [EndGame()], "lobby": [EndGame(), OpenLobby("dice", 2)]}
    for command in {**steps, "playing": [Rematch()], "ending": []}[when]:
        core.do(BUTTONS, command)
    assert "Rude" in known_names(core.table.state)
    core.do(OWNER, remove("RUDE"))
    for _ in ("as it is", "after a power cut"):
        assert "Rude" not in repr((core.view, core.table.nights))
        core.restart()


def test_a_struck_name_is_refused_until_it_is_allowed_again():
    core = Core()
    core.do(OWNER, StrikeName("Ann"))
    core.start_dice(2)
    assert [each.name for each in core.view.seats] == ["Bo", "Cy"]
    for command in (Join("ANN"), Rename("Bo", "ann")):
        assert core.refusal(BUTTONS, command) is Reason.NAME_STRUCK
    core.do(OWNER, AllowName("ann"))
    core.do(BUTTONS, Join("Ann"))
