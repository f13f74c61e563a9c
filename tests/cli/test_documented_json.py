"""For every game, the manual lists exactly the keys that `stats` and `simulate` print."""

import json
import re
from pathlib import Path

import pytest

from hilo_device import registry
from hilo_device.cli import main
from tests.games.test_contract import play_on

PAGE = (Path(__file__).parents[2] / "docs/library.md").read_text("utf-8")


def keys_in(value, by_name, named=False):
    """At every depth. The keys just under those in `by_name` are data, such as players' names."""
    if isinstance(value, list):
        return {key for item in value for key in keys_in(item, by_name)}
    if not isinstance(value, dict):
        return set()
    inner = (keys_in(item, by_name, key in by_name) for key, item in value.items())
    return set(() if named else value).union(*inner)


def assert_documented(command, kind, printed, shared=()):
    row = re.search(rf"^\| `{command}`: {kind} \|(.*)", PAGE, re.MULTILINE)
    assert row, f"docs/library.md has no row for `{command}`: {kind}"
    by_name = re.findall(r"`(\w+)`, by ", row[1])
    assert keys_in(printed, by_name) == {*re.findall(r"`(\w+)`", row[1]), *shared}


@pytest.mark.parametrize("kind", [kind for kind, _ in registry.each("records")])
def test_stats(kind, start_hilo_table, tmp_path, capsys):
    table = start_hilo_table("", data=tmp_path)
    table.start_game(kind)
    play_on(table, most=12)
    assert main(["stats", "--json", "--data", str(tmp_path)]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed.keys() == {"games", *dict(registry.each("records"))}
    assert_documented("stats", kind, printed[kind])


@pytest.mark.parametrize("kind", [kind for kind, _ in registry.each("simulate")])
def test_simulate(kind, capsys):
    assert main(["simulate", kind, "--games", "1", "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert_documented("simulate", kind, printed, shared=("game", "games", "seed"))
    assert printed.get("standard_error") is None
