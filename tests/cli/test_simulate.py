import sys
from fractions import Fraction

import pytest
from PIL import Image

from hilo_device.cli import main
from hilo_device.games.cards import simulate as cards
from hilo_device.games.dice import simulate as dice
from hilo_device.records import replay
from tests.support.running import hilo


def simulate(words, *more):
    return hilo("simulate", *words.split(), *more)


def test_guessing_the_middle_costs_the_table_about_146():
    summary = simulate("cards --games 400 --json").json
    assert summary["standard_error"] == pytest.approx(0.9, abs=0.1)
    assert summary["mean_total"] == pytest.approx(145.8, abs=3)
    assert summary["mean_worst"] == pytest.approx(67, abs=3)
    assert sum(bar["games"] for bar in summary["histogram"]) == 400


@pytest.mark.parametrize("words", ["cards --games 3", "dice --games 3 --strategy bot"])
def test_a_seed_repeats_its_games_and_another_does_not(words):
    one, again, other = (simulate(words, "--json", "--seed", n).json for n in (7, 7, 8))
    assert one == again
    assert one["histogram"] != other["histogram"]


def test_every_strategy_hits_more_than_chance_and_counting_piles_beats_the_middle():
    hits = {
        name: simulate(f"cards --games 8 --strategy {name} --json").json["hit_rate"]
        for name in cards.STRATEGIES
    }
    assert min(hits, key=hits.get) == "random"
    assert hits["safe"] > hits["middle"]


def test_house_rules_reach_the_games():
    usual = simulate("cards --games 10 --json").json
    house = simulate("cards --games 10 --json --misses-to-pass 5 --dealer-pays 0,0").json
    assert house["rules"]["dealer_pays"] == [0, 0]
    assert house["mean_total"] < usual["mean_total"] / 2
    assert house["mean_passes"] < usual["mean_passes"] / 2


@pytest.mark.soak
@pytest.mark.parametrize("rules", ["--form casino --ties ride", "--paytable balanced --players 2"])
def test_each_spot_returns_what_the_odds_say(rules, count):
    spots = simulate(f"dice --json --games {count(60, 5000)} {rules}").json["spots"]
    exact = hilo("odds", "--json", *rules.split()[:2]).json["odds"]
    assert list(spots) == list(exact)
    errors = [
        (seen["edge"] - Fraction(exact[spot]["player_edge"])) / seen["standard_error"]
        for spot, seen in spots.items()
    ]
    assert 0.1 < max(map(abs, errors)) < 3.5


@pytest.mark.parametrize("strategy", dice.STRATEGIES)
def test_the_bank_gains_what_the_spots_lose(strategy):
    words = f"dice --json --games 2 --form casino --ties ride --chips 6 --strategy {strategy}"
    summary = simulate(words).json
    assert summary["mean_bank"] * 2 == -sum(spot["net"] for spot in summary["spots"].values())
    assert strategy not in ("hi", "lo", "in") or list(summary["spots"]) == [strategy]


def test_the_bounds_come_with_records_that_reach_them():
    found = simulate("bounds --json --rules four-two").json
    for bound in ("least", "most"):
        game = replay(found[f"{bound}_record"])
        assert (game.over, sum(game.drinks.values())) == (True, found[bound])
    # Every miss is by one until two ranks are left; then only hits are possible, for 2 and 4.
    assert found["least"] == 50 + 2 + 4


def test_a_progress_bar_shows_only_on_a_terminal(mocker, capsys):
    assert simulate("cards --games 1").err == ""
    mocker.patch.object(sys.stderr, "isatty", return_value=True)
    main(["simulate", "cards", "--games", "1"])
    assert "0/1" in capsys.readouterr().err


def test_a_plot_is_saved_on_request(tmp_path):
    pytest.importorskip("matplotlib", reason="needs the plot extra")
    assert simulate("cards --games 5 --plot", tmp_path / "totals.png").status == 0
    with Image.open(tmp_path / "totals.png") as plot:
        assert (0x1F, 0x6F, 0x50) in {rgb for _, rgb in plot.convert("RGB").getcolors(2**16)}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("cards --plot totals.png", "needs the `plot` extra"),
        ("cards --plot totals.doc", ".png, .svg, .pdf"),
        ("cards --plot nowhere/totals.png", "there is no folder"),
        ("cards --games 0", "from 1 to"),
        ("cards --players 9", "from 2 to 8"),
        ("dice --ties ride", "only in the Casino Game"),
    ],
)
def test_a_bad_option_is_refused_before_any_game_is_played(words, cause, mocker):
    mocker.patch.dict(sys.modules, {"matplotlib": None})
    ran = simulate(words)
    assert (ran.status, ran.out) == (2, "")
    assert cause in ran.err
