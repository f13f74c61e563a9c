import subprocess
import sys

import pytest
from PIL import Image

from hilo_device.cli import main

GAME = "# a turn\npress guess\npress guess\npress guess\n\npress guess\nhold peek 1.5\nwait 20\n"


@pytest.fixture
def sim(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(script, *options):
        path = tmp_path / "script.txt"
        path.write_bytes(script if isinstance(script, bytes) else script.encode())
        return main(["sim", "--script", str(path), *map(str, options)]), *capsys.readouterr()

    return run


def test_a_seed_gives_the_same_frames(sim, tmp_path):
    def frames(seed):
        assert sim(GAME, "--seed", seed, "--frames", "out")[0] == 0
        return {file.name: file.read_bytes() for file in (tmp_path / "out").iterdir()}

    first = frames(1)
    assert frames(2) != first == frames(1)
    assert sum("pod" in name for name in first) == 2  # the peek, and dark again
    with Image.open(tmp_path / "out/00001-display.png") as frame:
        assert frame.size == (128, 64)


def test_without_data_nothing_is_stored(sim, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    sim(GAME)
    assert [file.name for file in tmp_path.iterdir()] == ["script.txt"]


def test_with_data_the_game_goes_on(sim):
    sim(GAME, "--data", "games")
    assert "Your game was saved" in sim("", "--data", "games")[1]


def test_dice_are_thrown(sim):
    status, out, _ = sim("press higher\n" + "press guess\n" * 13 + "roll 2, 4, 5\n")
    assert (status, "Red above both whites" in out) == (0, True)


def test_a_guessed_encoding_is_shown_at_the_table(sim, tmp_path):
    (tmp_path / "hilo.toml").write_bytes('players = ["Zoë", "Bo"]'.encode("cp1252"))
    status, out, _ = sim("wait 1")
    assert (status, "hilo.toml | Encoding guessed" in out) == (0, True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_script_from_notepad_plays_the_same(sim, encoding):
    saved = GAME.upper().replace("\n", " \r\n").encode(encoding)
    assert sim(saved, "--seed", 1) == sim(GAME, "--seed", 1)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("pres guess", "did you mean press?"),
        ("press hihger", "did you mean higher?"),
        ("hold peek", "hold BUTTON SECONDS"),
        ("wait nan", "a time is 0 to"),
        ("wait -1", "a time is 0 to"),
        ("roll 1 2", "roll WHITE WHITE RED"),
        ("roll a b c", "roll WHITE WHITE RED"),
        ("x" * 2000, "longer than"),
    ],
)
def test_a_bad_line_is_named_before_anything_plays(sim, line, cause):
    status, out, err = sim(f"press guess\n{line}")
    assert (status, out) == (2, "")
    assert "line 2" in err
    assert cause in err


def test_a_bad_settings_file_shows_on_the_oled_and_the_last_good_one_plays(sim, tmp_path):
    settings = tmp_path / "hilo.toml"
    settings.write_text('players = ["Ann", "Bo"]')
    sim("", "--data", "games")
    settings.write_text('\nplayrs = ["Cy"]')
    status, out, _ = sim("press guess\n" * 3, "--data", "games")
    assert status == 0
    assert "hilo.toml, line 2" in out
    assert "Ann, Bo" in out


def test_standard_input_is_played_as_it_comes(tmp_path):
    command = [sys.executable, "-m", "hilo_device", "sim", "--script", "-"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=tmp_path, text=True, bufsize=1, **pipes) as child:
        assert "Choose a game" in child.stdout.readline()
        child.stdin.write("press guess\n")
        assert "How many" in child.stdout.readline()
        child.stdin.close()
    assert child.returncode == 0
