"""The pages on odds, records and rules say what the commands and the engines do."""

import json
import re
from pathlib import Path

import pytest

from hilo_device.games import HOUSE_RULES
from hilo_device.records import replay
from hilo_device.records.spreadsheet import column_names
from tests.support.running import hilo

ROOT = Path(__file__).parents[2]
ODDS, RULES, RECORDS = "players/odds.md", "players/rules.md", "developers/records.md"


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def sessions():
    for block in re.findall(r"```console\n(.*?)```", page(ODDS), re.S):
        for session in block.split("$ hilo ")[1:]:
            command, output = session.split("\n", 1)
            marks = [pytest.mark.soak] if "20000" in command else []
            yield pytest.param(command, output, id=command, marks=marks)


@pytest.mark.parametrize(("command", "output"), list(sessions()))
def test_a_command_prints_what_its_page_shows(command, output, count, monkeypatch):
    if "20000" in command and count(True, False):
        pytest.skip("20,000 games are played under `make soak`")
    monkeypatch.chdir(ROOT)
    pattern = "(.*\n)+".join(map(re.escape, output.split("...\n")))
    printed = hilo(*command.split()).out
    assert re.fullmatch(pattern, printed), printed


def test_the_example_games_reach_the_published_totals():
    linked = re.findall(r"\[(\d+)]\(\.\./(examples/\S+?)\)", page(ODDS))
    assert [total for total, _ in linked] == ["273", "42", "363"]
    for total, name in linked:
        assert sum(replay(json.loads(page(name))).drinks.values()) == int(total)


def test_the_example_records_are_legal():
    [shown] = re.findall(r"```json\n(.*?)```", page(RECORDS), re.S)
    assert json.loads(shown) == json.loads(page("examples/cards.json"))
    assert replay(json.loads(shown)).drinks == {"Ann": 4, "Bo": 4, "Zoë": 2, "Dev": 0}
    assert replay(json.loads(page("examples/dice.json"))).chips == {"Ann": 116, "Zoë": 102}


def test_every_csv_column_and_every_preset_is_described():
    assert [name for name in column_names() if f"`{name}`" not in page(RECORDS)] == []
    for name, rules in HOUSE_RULES.items():
        pays = ", ".join(map(str, rules.dealer_pays or ["the rank"]))
        cells = f"{'yes' if rules.full_deck else 'no'} | {rules.misses_to_pass}"
        row = re.escape(f"| {cells} | `{rules.deck_passes_to}` | {pays} |")
        assert re.search(f"`{name}`[^|]*{row}", page(RULES))
