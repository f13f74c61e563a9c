import argparse
import json
import os

import pytest

from hilo_device.cli import main, options
from hilo_device.settings import loading


@pytest.fixture
def config(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(loading, "TABLE_PLACES", ())

    def config(text, *words):
        if text is not None:
            (tmp_path / "hilo.toml").write_text(text, encoding="utf-8")
        return main(["config", *words]), *capsys.readouterr()

    return config


def test_the_template_changes_nothing(config):
    _, defaults, _ = config(None, "--json")
    _, template, _ = config(None, "--template")
    assert config(template, "hilo.toml", "--json") == (0, defaults, "")


def test_json_holds_the_settings_in_force(config):
    _, out, _ = config('players = ["Zoë", "Bo"]\ncards.preset = "six-three"', "--json")
    settings = json.loads(out)
    assert settings["players"] == ["Zoë", "Bo"]
    assert settings["cards"]["dealer_pays"] == [6, 3]
    assert settings["buttons"]["peek"] is None


def test_own_payouts_show_their_edge(config):
    # Hi and Lo win 55 rolls of 216 and lose 95; In wins 40 and loses 110.
    text = '[dice.payouts]\nhi = "2:1"\nlo = "1:1"\nin = "11:4"\nodd = "7:1"'
    _, out, _ = config(text)
    assert 'hi = "2:1"  # player edge 6.94%' in out
    assert 'lo = "1:1"  # house edge 18.52%' in out
    assert 'in = "11:4"  # no edge' in out
    assert 'odd = "7:1"  # unused' in out
    edges = json.loads(config(text, "--json")[1])["dice"]["player_edges"]
    assert edges == pytest.approx({"hi": 15 / 216, "lo": -40 / 216, "in": 0}, abs=1e-6)


def test_a_mistake_exits_2(config):
    said = "hilo: hilo.toml, line 2: unknown key from; did you mean form?\n"
    assert config('[dice]\nfrom = "casino"', "hilo.toml", "--json") == (2, "", said)


def test_what_has_no_effect_is_pointed_out(config, tmp_path):
    (tmp_path / "hilo.toml.txt").write_text('build = "bar"')
    os.utime(tmp_path / "hilo.toml.txt", (0, 0))
    status, _, said = config('dice.ties = "ride"\nreader.kind = "plain"')
    assert status == 0
    assert "hilo.toml.txt is not read" in said
    assert "ties ride only" in said
    assert "needs a port" in said


def test_the_template_never_overwrites_a_file(config, tmp_path):
    assert config("# mine", "hilo.toml", "--template")[0] == 2
    assert (tmp_path / "hilo.toml").read_text() == "# mine"


def test_the_data_folder(tmp_path, monkeypatch):
    parser = argparse.ArgumentParser()
    options.add_data(parser)
    monkeypatch.setattr(options, "TABLE_DATA", tmp_path / "table")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert options.data_folder(parser.parse_args([])) == tmp_path / "hilo"
    (tmp_path / "table").mkdir()
    assert options.data_folder(parser.parse_args([])) == tmp_path / "table"
    assert options.data_folder(parser.parse_args(["--data", str(tmp_path)])) == tmp_path
