"""One flipped bit or torn sector in any stored file, met by `hilo export` and by the table."""

import json
import random
import shutil
from collections import Counter
from contextlib import closing
from typing import NamedTuple
from unittest.mock import patch

import pytest

from hilo_device.app.start import settings_warnings
from hilo_device.settings import last_good
from hilo_device.settings.loading import settings_for_table
from hilo_device.sim.driver import TableDriver
from hilo_device.storage import database, last_game
from hilo_device.storage.background_writer import BackgroundWriter
from hilo_device.storage.reading import stored_games
from tests.storage.sample import CARDS, DICE, Store, games_in, reopened
from tests.support import people as do
from tests.support.running import hilo

SETTINGS = 'build = "bar"\n[dice]\nform = "casino"\nstarting_chips = 500\n'
FINISHED = [CARDS, DICE, CARDS, CARDS, CARDS]
DAMAGE_TITLES = {"Damaged data set aside", "Data is damaged"}


class Silent(AssertionError):
    pass


class State(NamedTuple):
    games: list
    notes: dict


def state_of(folder):
    return State(games_in(folder), reopened(folder).notes)


class Left(NamedTuple):
    """A folder as a table left it, with its last state and the one before."""

    folder: object
    last: State
    before: State


def play_and_leave(place, name, in_play, cut):
    folder, notes = place / "playing", {"pin": "kept", "records": "r" * 6000}
    shutil.rmtree(folder, ignore_errors=True)
    last_good.save(folder, SETTINGS.encode())
    states = []
    with closing(Store(folder)) as store:
        for game in FINISHED:
            store.save(*game[:-1], **notes)
            store.save(game[-1])
        for step, move in enumerate(in_play, 1):
            assert store.save(move, step=step) is None
            states.append(State([*FINISHED, in_play[:step]], {**notes, "step": step}))
        if cut:
            shutil.copytree(folder, place / name)
    if not cut:
        shutil.copytree(folder, place / name)
    return Left(place / name, states[-1], states[-2] if cut else states[-1])


@pytest.fixture
def folders(tmp_path):
    """Made by each test, as a control changes how they are written."""
    return lambda: [
        play_and_leave(tmp_path, "short-log", DICE[:3], cut=True),
        play_and_leave(tmp_path, "dice", DICE, cut=True),
        play_and_leave(tmp_path, "log-started-again", CARDS[:-2], cut=True),
        play_and_leave(tmp_path, "stopped", DICE, cut=False),
    ]


def damage(path, chance):
    data = bytearray(path.read_bytes())
    at = chance.randrange(len(data))
    if chance.random() < 0.3:  # headers are a small part of a file, and much depends on them
        starts = (
            range(32, len(data), 4120) if path.name.endswith("wal") else range(0, len(data), 4096)
        )
        at = min(chance.choice([0, chance.choice(starts)]) + chance.randrange(100), len(data) - 1)
    if chance.random() < 0.5:
        data[at] ^= 1 << chance.randrange(8)
    else:
        size = chance.choice([512, 4096])
        at -= at % size
        size = min(size, len(data) - at)
        other = chance.randrange(0, len(data) - size + 1, 512)
        fills = bytes(size), b"\xff" * size, chance.randbytes(size), data[other : other + size]
        data[at : at + size] = chance.choice(fills)
    path.write_bytes(data)
    return bytes(data)


def start_and_read_warnings(folder):
    """hilo.toml has a mistake, so that the last good copy is needed."""
    (broken := folder.with_name("hilo.toml")).write_text("?")
    settings, error = settings_for_table(broken, folder)
    shown = []
    with (
        # The moves that a table adds as it resumes would hide what the damage left.
        patch.object(BackgroundWriter, "submit", return_value=0),
        TableDriver(settings, folder, warnings=settings_warnings(error)) as table,
    ):
        table.wait(10)  # for the check of old games, and for passing notices to go
        while table.headline in DAMAGE_TITLES or table.headline.startswith("hilo.toml"):
            shown.append(table.board.detail if table.headline in DAMAGE_TITLES else "")
            table.press("guess")
        assert not table.loop.bugs
        assert not table.loop.console.context.faults
        offered = do.state(table).play if table.headline == "Your game was saved" else None
    return settings, " ".join(shown), offered


def try_damage(left, name, folder, seed):
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(left.folder, folder)
    damaged = damage(folder / name, random.Random(seed))

    export, read = hilo("export", "--data", folder), games_in(folder)
    settings, shown, offered = start_and_read_warnings(folder)
    after, again = state_of(folder), hilo("export", "--data", folder)
    assert (export.status, again.out, read) == (0, export.out, after.games)
    assert len([json.loads(line) for line in export.out.splitlines()]) == len(read)

    if after in (left.last, left.before) and settings == last_good.load(left.folder):
        assert offered
        return "whole" if after == left.last else "last move gone"
    if not ("lost" in shown.replace("Nothing was lost", "") and "Lost:" in export.err):
        raise Silent(f"{name} of {left.folder.name}, seed {seed}")
    assert "Lost:" in again.err
    assert damaged in [path.read_bytes() for path in folder.iterdir()]
    assert after.notes == left.last.notes

    # What is left is true, and the games that lost moves are the ones named.
    games = {game.number: [move for _, move in game.moves] for game in stored_games(folder)}
    short = set()
    for number, played in enumerate(left.last.games, 1):
        kept = games.get(number, [])
        assert kept == played[: len(kept)]
        short |= {number} if kept != played else set()
    assert {game for loss in reopened(folder).losses for game in loss.games} == short
    assert bool(offered) == (len(left.last.games) not in short)
    if name.endswith("wal"):
        assert short == {len(left.last.games)}
    return "loss told"


def try_many(folders, folder, seeds, only=""):
    files = [(left, path.name) for left in folders for path in sorted(left.folder.iterdir())]
    files = [(left, name) for left, name in files if name.endswith(only)]
    # The two files that hold the games get most of the tries.
    files += [(left, name) for left, name in files if name.endswith((".db", "wal"))] * 2
    seen = Counter()
    for seed in seeds:
        left, name = random.Random(f"file {seed}").choice(files)
        try:
            seen[name, try_damage(left, name, folder, seed)] += 1
        except AssertionError as error:
            error.add_note(f"{name} of {left.folder.name}, seed {seed}")
            raise
    return seen


@pytest.mark.soak
def test_no_flip_or_torn_sector_is_silent(folders, tmp_path, count):
    seen = try_many(folders(), tmp_path / "data", range(tries := count(10, 2000)))
    print(*sorted(seen.items()), sep="\n")
    if tries > 1000:
        assert len({name for name, _ in seen}) == 4
        assert all(seen[name, "loss told"] for name in ("hilo.db", last_good.NAME))


def test_control_without_the_check_of_the_log_moves_vanish(folders, tmp_path, mocker):
    mocker.patch.object(last_game, "read_log", return_value=b"")
    with pytest.raises(Silent):
        try_many(folders(), tmp_path / "data", range(50), only="wal")


def test_control_without_checksums_a_move_changes(folders, tmp_path, mocker):
    mocker.patch.object(database, "checksum", return_value=0)
    left = folders()[-1]

    def change_a_stake(path, _):
        path.write_bytes(path.read_bytes().replace(b'"hi",3', b'"hi",2'))

    mocker.patch(f"{__name__}.damage", change_a_stake)
    with pytest.raises(Silent):
        try_damage(left, "hilo.db", tmp_path / "data", 0)
