import pytest

from tests.support.running import hilo

SETTINGS = """
[cards]
preset = "six-three"
[dice]
form = "casino"
payouts = { hi = "2:1", lo = "2:1" }
"""


@pytest.fixture
def config(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "hilo.toml").write_text(SETTINGS)
    return tmp_path / "hilo.toml"


def test_settings_count_only_when_named_and_options_overrule_them(config):
    assert hilo("odds", "--json").json["odds"]["hi"]["pays"] == "3:1"
    named = hilo("odds", "--json", "--config", config, "--pays", "lo=1:1").json
    assert (named["form"], named["payouts"]) == ("casino", {"hi": "2:1", "lo": "1:1"})
    assert named["odds"]["hi"]["player_edge"] == "5/72"


def test_advice_follows_the_house_rules(config):
    advice = hilo("advise", "--json", "--config", config).json
    assert (advice["left"], advice["best"]["mean"]["dealer"]) == ([4] * 13, "12/13")
    advice = hilo("advise", "--json", "--config", config, "--no-full-deck", "--dealer-pays", "1,0")
    assert (advice.json["left"], advice.json["best"]["mean"]["dealer"]) == ([3] * 13, "1/13")


@pytest.mark.parametrize("left", ["[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2]", "0 " * 12 + "2"])
def test_counts_may_be_pasted_from_a_result(left):
    plan = hilo("advise", "--json", "--left", left).json["best"]["safe"]
    assert (plan["first"], plan["if_lower"], plan["if_higher"], plan["hit"]) == (
        13,
        None,
        None,
        "1",
    )


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("odds --pays hi", "as in hi=5:2"),
        ("odds --pays high=2:1", 'did you mean "hi"?'),
        ("odds --pays odd=2:1", "Steward's Game has none"),
        ("odds --config none.toml", "none.toml"),
        ("advise --left 3,3,3", "13 counts"),
        ("advise --left 3,,3", "not a whole number"),
        ("advise --left 4,3,3,3,3,3,3,3,3,3,3,3,3", "0 to 3 of a rank"),
        ("advise --dealer-pays 5", "two amounts"),
    ],
)
def test_a_bad_option_is_refused_with_its_cause(words, cause):
    ran = hilo(*words.split())
    assert ran.status == 2
    assert cause in ran.err
