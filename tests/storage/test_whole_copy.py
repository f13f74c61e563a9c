"""A copy holds everything, or says that it does not."""

import errno
import io
import json
import shutil
import subprocess
import sys
import time
from itertools import zip_longest
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from hilo_device.cli import main
from hilo_device.engine.moves import Joined, Left, Undone
from hilo_device.errors import HiloError
from hilo_device.games import CardRules
from hilo_device.games.cards.moves import CardPlay, CardsOpened, Dealt, Guessed
from hilo_device.games.cards.settings import CardSettings
from hilo_device.games.dice.settings import DiceSettings
from hilo_device.hal import parcel
from hilo_device.hal.drives import CopyResult, Drive
from hilo_device.owner import files as owner_files
from hilo_device.owner.files import COPIED, FileDownload, FileJob, FileKind, FileOrder, Made, make
from hilo_device.settings.model import Settings
from hilo_device.storage import background_writer, database, restoring
from hilo_device.storage.backup import write_backup
from hilo_device.storage.journal import Journal
from hilo_device.storage.reading import stored_games
from hilo_device.storage.restoring import check_backup, restore_backup
from hilo_device.storage.snapshot import Snapshot
from hilo_device.table.commands import OWNER
from hilo_device.table.owner import ChangeSetting
from tests.storage.sample import CARDS, DICE, contents, fill, games_in, reopened
from tests.support import people as do

HERE = Path(__file__).parent
PLAYERS = 'players = ["Ann", "Bo", "Cy"]\n'


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def fail_disk(mocker):
    def fail(code=errno.ENOSPC):
        for name in ("insert", "open_to_write"):
            mocker.patch.object(database, name, side_effect=OSError(code, "refused"))

    return fail


def play(table, games):
    for _ in range(games):
        do.start_cards(table)
        do.play_turn(table)
        do.end_game(table)


def copy(table, tmp_path):
    """From the owner's menu. Returns the backup, and how many records there are."""
    do.choose(table, "Copy the records", "A USB stick")
    files = {name.split("-")[1]: each for name, each in table.drives.files[Drive.USB_STICK].items()}
    (tmp_path / "copy.zip").write_bytes(files["backup"])
    return tmp_path / "copy.zip", len(files["records"].splitlines())


def wipe_question(table):
    do.choose(table, "Wipe the data")
    text = do.scene(table).poster.text
    table.press("lower")
    return text


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_games_that_the_disk_refused_are_in_the_copy(
    start_hilo_table, data, tmp_path, fail_disk, mocker, code
):
    table = start_hilo_table(PLAYERS, data=data)
    play(table, 2)
    fail_disk(code)
    play(table, 5)
    do.become_owner(table)
    assert len(games_in(data)) == 2
    assert wipe_question(table).startswith("7 games")
    backup, records = copy(table, tmp_path)
    assert (table.loop.owner.copy.damaged, records) == (False, 7)
    table.press("guess")
    assert wipe_question(table).startswith("Every game")
    mocker.stopall()
    table.close()  # which stores them at last
    restore_backup(backup, tmp_path / "new")
    assert len(games_in(data)) == 7
    assert list(stored_games(tmp_path / "new")) == list(stored_games(data))
    assert reopened(tmp_path / "new").notes["pin"] == reopened(data).notes["pin"]


@pytest.mark.parametrize("read_only", [False, True])
def test_a_wipe_is_announced_only_if_the_disk_did_it(start_hilo_table, data, mocker, read_only):
    table = start_hilo_table(PLAYERS, data=data)
    play(table, 2)
    do.become_owner(table)
    if read_only:
        for name in ("write", "wipe"):
            mocker.patch.object(Journal, name, side_effect=OSError(errno.EROFS, "refused"))
    notices = []
    table.loop.outputs.subscribers.append(lambda _, output: notices.append(output.screen.notice))
    do.choose(table, "Wipe the data")
    table.press("guess")
    assert len(games_in(data)) == (2 if read_only else 0)
    assert ("The data is wiped" in notices) != read_only
    assert (table.headline == "Not wiped") == read_only


@pytest.mark.parametrize("trouble", ["full", "read-only"])
def test_games_that_a_real_disk_refused_are_in_the_copy(disk, open_store, trouble):
    fill(disk.data, CARDS, CARDS)
    disk.fill() if trouble == "full" else disk.remount("ro")
    store = open_store(disk.data)
    assert store.save(*CARDS * 5)
    assert len(list(Snapshot(disk.data, store.writer.unsaved()).games())) == 7


def test_a_copy_that_lacks_games_says_so(start_hilo_table, data, tmp_path, fail_disk, monkeypatch):
    monkeypatch.setattr(background_writer, "MAX_BACKLOG", 25)
    table = start_hilo_table(PLAYERS, data=data)
    fail_disk()
    play(table, 4)
    do.become_owner(table)
    copy(table, tmp_path)
    assert table.headline == "Copied in part"


def test_a_snapshot_is_of_its_moment_whatever_is_stored_later(data, open_store, fail_disk, mocker):
    store = open_store(data)
    store.save(*CARDS, *DICE[:3])
    fail_disk()
    store.save(*DICE[3:6])
    snapshot = Snapshot(data, store.writer.unsaved())
    mocker.stopall()
    assert store.save(*DICE[6:], *CARDS) is None
    assert [len(entries) for _, entries in snapshot.games()] == [len(CARDS), 6]
    assert not snapshot.losses


def test_games_wiped_on_a_disk_that_kept_them_are_not_copied(data, open_store, mocker):
    store = open_store(data)
    store.save(*CARDS, *CARDS)
    mocker.patch.object(store.journal, "wipe", side_effect=OSError(errno.EROFS, "refused"))
    store.writer.wipe()
    store.save(*DICE)
    games = Snapshot(data, store.writer.unsaved()).games()
    assert [(number, len(entries)) for number, entries in games] == [(1, len(DICE))]


def test_a_wipe_during_a_copy_fails_the_copy(data, open_store):
    store = open_store(data)
    store.save(*CARDS, *CARDS)
    next(games := Snapshot(data, store.writer.unsaved()).games())
    store.writer.wipe()
    with pytest.raises(HiloError, match="went while"):
        next(games)


def test_the_count_of_uncopied_games_outlasts_a_restart_but_not_a_wipe(data, open_store):
    store = open_store(data)
    store.save(*CARDS, *DICE[:3])
    store.writer.copy_marker()[1]()
    store.close()
    store = open_store(data)
    assert store.writer.uncopied_games() == 0
    store.save(*DICE[3:], *CARDS)
    assert store.writer.uncopied_games() == 2
    _, late_mark = store.writer.copy_marker()
    store.writer.wipe()
    late_mark()
    store.save(*CARDS * 3)
    assert store.writer.uncopied_games() == 3


def test_a_copy_that_failed_does_not_count(start_hilo_table, data):
    table = start_hilo_table(PLAYERS, data=data)
    play(table, 1)
    table.drives.results[Drive.USB_STICK] = CopyResult.FULL
    do.become_owner(table)
    do.choose(table, "Copy the records", "A USB stick")
    table.press("guess")
    assert wipe_question(table).startswith("1 game")


def test_the_commands_carry_the_settings_in_force(start_hilo_table, data, tmp_path, capsys):
    old = f'{PLAYERS}cards.nightly_cap = 20\nvenue.name = "Crown"\ndice.payouts.hi = "2:1"\n'
    (tmp_path / "old.toml").write_text(f"{old}cards.dealer_pays = [3, 2]\ndisplay.rotate = 180\n")
    (tmp_path / "new.toml").write_text('build = "bar"\n')
    table = start_hilo_table((tmp_path / "old.toml").read_text(), data=data)
    assert table.loop.table.submit(OWNER, ChangeSetting("cards.nightly_cap", 8))
    play(table, 1)
    for command, folder, file in (("backup", "data", "old.toml"), ("restore", "new", "new.toml")):
        options = ["--data", str(tmp_path / folder), "--config", str(tmp_path / file)]
        assert main([command, str(tmp_path / "b.zip"), *options]) == 0
        assert " 1 game to " in capsys.readouterr().out
    before = do.state(table).settings
    after = do.state(start_hilo_table('build = "bar"', data=tmp_path / "new")).settings
    assert (after.of(CardSettings).nightly_cap, after.build, after.display.rotate) == (8, "bar", 0)
    for section in (CardSettings, DiceSettings):
        assert after.of(section) == before.of(section)
    for part in ("players", "venue"):
        assert getattr(after, part) == getattr(before, part)


def test_the_command_says_when_the_running_table_may_hold_more(data, open_store, mocker, capsys):
    open_store(data).save(*CARDS)
    for free, warned in ((2**30, False), (0, True)):
        mocker.patch("shutil.disk_usage", return_value=mocker.Mock(free=free))
        assert main(["backup", str(data.parent / "b.zip"), "--data", str(data)]) == 0
        assert ("only in its memory" in capsys.readouterr().err) == warned


def test_a_backup_overwrites_no_other_kind_of_file(data):
    fill(data, CARDS)
    with pytest.raises(HiloError, match="is not a backup"):
        write_backup(data, data / "hilo.db")
    assert games_in(data) == [CARDS]


def test_the_work_grows_in_step_with_a_dealer_who_keeps_leaving(tmp_path, mocker):
    applied = []
    for times in (100, 400):
        moves = [CardsOpened(("Ann", "Bo", "Cy"), "Ann", CardRules(), "virtual", ()), Dealt(7)]
        game = CardPlay.open(moves[0]).apply(moves[1])
        for _ in range(times):
            for move in (Left(game.game.dealer), Joined(game.game.dealer), Dealt(7)):
                game = game.apply(move)
                moves.append(move)
        fill(tmp_path / str(times), moves)
        spy = mocker.spy(CardPlay, "apply")
        write_backup(tmp_path / str(times), tmp_path / "b.zip")
        applied.append(spy.call_count)
        mocker.stop(spy)
    assert 0 < applied[1] <= 4 * applied[0]
    restore_backup(tmp_path / "b.zip", tmp_path / "new")
    (restored,) = games_in(tmp_path / "new")
    assert (len(restored), restored.count(Dealt(7)) < 100) == (len(moves), True)


@pytest.fixture(params=["this release", "format 2"])
def made(request, tmp_path):
    """A backup's files, and its games."""
    if request.param == "format 2":
        shutil.copytree(HERE / "format-2", tmp_path / "old")
        file = HERE / "format-2-backup.zip"
    else:
        fill(tmp_path / "old", CARDS, DICE)
        write_backup(tmp_path / "old", file := tmp_path / "made.zip", 'build = "bar"\n')
    with ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}, games_in(tmp_path / "old")


def zipped(files):
    with ZipFile(out := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


REPACKED = {
    "as made": lambda files: files,
    "mac": lambda files: {
        "b/": b"",
        "b/.DS_Store": b"x",
        **{f"b/{name}": content for name, content in files.items()},
        **{f"__MACOSX/b/._{name}": b"x" for name in files},
    },
    "windows": lambda files: {f"b\\b\\{n}": each for n, each in files.items()} | {"a.ini": b"x"},
    "twice": lambda files: {"Hi-Lo records/b.zip": zipped(files), "Hi-Lo records/a.csv": b"x"},
}


@pytest.mark.parametrize("unpacked", [False, True])
@pytest.mark.parametrize("how", REPACKED)
def test_a_backup_is_taken_however_a_laptop_left_it(made, tmp_path, how, unpacked):
    files, games = made
    (source := tmp_path / "b.zip").write_bytes(zipped(REPACKED[how](files)))
    if unpacked:
        with ZipFile(source) as archive:
            for member in archive.infolist():
                member.filename = member.filename.replace("\\", "/")
                archive.extract(member, source := tmp_path / "unpacked")
    assert restore_backup(source, tmp_path / "new").settings == files["hilo.toml"].decode()
    assert games_in(tmp_path / "new") == games


@pytest.mark.parametrize("folder", sorted((HERE / "format-1").iterdir()), ids=lambda f: f.name)
def test_a_data_folder_of_the_first_release_restores_too(folder, tmp_path):
    old = shutil.copytree(folder, tmp_path / "old")
    restore_backup(old, tmp_path / "new")
    assert games_in(tmp_path / "new") == games_in(old) != []


def with_log(change):
    return lambda files: files | {"hilo.backup": change(files["hilo.backup"])}


@pytest.mark.parametrize("made", ["this release"], indirect=True)
@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (with_log(lambda log: log.replace(b'"format":3', b'"format":4')), "newer"),
        (with_log(lambda log: log.replace(b"Ann", b"Bob")), "damaged"),
        (with_log(lambda log: log[: log.rindex(b'{"checksum')]), "damaged"),
        (with_log(lambda log: log + log), "damaged"),
        (with_log(lambda _: b"[" * 100_000), "damaged"),
        (with_log(lambda log: log + bytes(2**20)), "larger than 1 MiB"),
        (lambda files: files | {"other/hilo.db": b"x"}, "more than one backup"),
        (lambda files: files | {str(n): b"x" for n in range(1000)}, "more than 1,000 files"),
    ],
)
def test_a_bad_file_is_named_and_changes_nothing(made, tmp_path, capsys, monkeypatch, spoil, cause):
    monkeypatch.setattr(restoring, "MAX_GAMES_SIZE", 2**20)
    (file := tmp_path / "bad.zip").write_bytes(zipped(spoil(made[0])))
    before = contents(tmp_path / "old")
    for folder in ("old", "not/there"):
        assert main(["restore", str(file), "--data", str(tmp_path / folder)])
        assert cause in capsys.readouterr().err
    assert contents(tmp_path / "old") == before
    assert not (tmp_path / "not").exists()


def test_a_large_download_is_made_as_it_is_read_and_can_be_read_again(data, monkeypatch, mocker):
    fill(data, *[CARDS] * 80)
    monkeypatch.setattr(owner_files, "AHEAD", 1000)
    order, taken = FileOrder(data, (FileKind.RECORDS,), Settings()), mocker.Mock()
    expected = io.BytesIO()
    assert make(order, expected) is Made.WHOLE
    expected.seek(0)
    whole = b"".join(piece for _, piece in parcel.pieces(expected, 1))
    assert len(whole) > 3 * parcel.PIECE
    download, deadline = FileDownload(FileJob(order, ["a"], taken)), time.monotonic() + 120
    for times in (1, 2):
        got = b""
        while (part := download.read(len(got), 30_000)) != b"":
            assert time.monotonic() < deadline
            assert len(download._held) <= 1000 + parcel.PIECE
            got += part or b""
            time.sleep(0.002)
        assert (got == whole, taken.call_count) == (True, times)
    assert (download.done, download.failed, download.damaged) == (True, False, False)


def test_a_drive_that_gives_up_stops_the_work_quietly(data, capfd):
    fill(data, *[CARDS] * 40)
    job = FileJob(FileOrder(data, COPIED, Settings()), [], lambda: None)
    assert job.run(lambda files: files.close()) is Made.NOT_TAKEN
    assert capfd.readouterr().err == ""


LONG_GAME = [*CARDS[:3], *[Guessed(7), Undone(1)] * 80, *CARDS[3:]]  # 10 kB, like a real one
# In a mount namespace of its own: the image's /tmp and /var, and a records partition that is full.
UNDER_LIMITS = """set -e
cd "$1" && mkdir records tmp var
mount -t tmpfs -o size=$(($(du -sk old | cut -f1) + 64))k none records
cp old/hilo.db records
cat /dev/zero >records/ballast 2>&- || true
mount -t tmpfs -o size=228m none tmp && mount -t tmpfs -o size=91m none var
export TMPDIR="$1/tmp" SQLITE_TMPDIR="$1/var"
"$2" -c "$3" backup b.zip --data records
"$2" -c "$3" restore b.zip --data new
"""
MEASURED = """import json, sys, time
from hilo_device.cli import main
start = time.monotonic()
assert main(sys.argv[1:]) == 0
peak = open("/proc/self/status").read().split("VmHWM:")[1].split()[0]
seconds = {"seconds": time.monotonic() - start, "of processor": time.process_time()}
print(json.dumps({"job": sys.argv[1], **seconds, "KiB": int(peak)}))
"""


@pytest.mark.soak
def test_a_full_partition_is_backed_up_and_restored_in_flat_memory(tmp_path, open_store, count):
    if sys.platform != "linux" or subprocess.run(["unshare", "-m", "true"], check=False).returncode:
        pytest.skip("a mount namespace needs Linux and root")
    peaks = []
    for games in (10, count(200, 10_000)):
        place = tmp_path / str(games)
        store = open_store(old := place / "old")
        for _ in range(games // 10):
            store.save(*LONG_GAME * 10)
        store.close()
        words = [UNDER_LIMITS, "sh", place, sys.executable, MEASURED]
        said = subprocess.check_output(["unshare", "-m", "sh", "-c", *words], text=True)
        print(games, "games,", (old / "hilo.db").stat().st_size, "bytes", said)
        peaks.append([json.loads(line)["KiB"] for line in said.splitlines() if line[0] == "{"])
        pairs = zip_longest(Snapshot(old).games(), Snapshot(place / "new").games())
        assert sum(one == other for one, other in pairs) == games
    assert all(large < small + 8 * 1024 for small, large in zip(*peaks, strict=True))
    assert check_backup(tmp_path / "10/b.zip").games == 10
