"""What an owner does with no network: the figures, the date, and copies."""

import csv
import io
import json
import time
from collections import Counter
from functools import partial
from zipfile import ZipFile

import pytest

from hilo_device.cli import main
from hilo_device.hal.date import DateResult
from hilo_device.hal.drives import CopyResult, Drive, MockDrives
from hilo_device.owner.files import FileJob, FileKind, FileOrder, Made, file_name
from hilo_device.records import replay
from hilo_device.settings.model import BUILDS
from hilo_device.settings.parsing import parse_settings
from hilo_device.settings.writing import for_backup
from hilo_device.sim.driver import TableDriver
from hilo_device.storage.backup import write_backup
from hilo_device.storage.reading import stored_games
from hilo_device.storage.restoring import restore_backup
from tests.support import people as do
from tests.support.records import records_in

SETTINGS = """players = ["Ann", "Zoë", "=Cy"]
[venue]
name = "Zoë's Bar"
[wifi]
name = "Bar"
password = "open sesame"
"""


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def table(start_hilo_table, data):
    return start_hilo_table(SETTINGS, data=data)


def play_a_game(table):
    do.start_cards(table)
    do.play_turn(table)
    do.end_game(table)


def set_date(table, *parts):
    do.choose(table, "Date")
    for part in parts:
        do.dial(table, part)
    table.press("guess")


def copied(table, drive=Drive.USB_STICK):
    return {name.split("-")[1]: data for name, data in table.drives.files[drive].items()}


def test_the_figures_go_back_a_night_at_a_time(table):
    table.date.true = False
    play_a_game(table)
    do.become_owner(table)
    do.choose(table, "New night")
    table.press("guess")
    do.choose(table, "Statistics")
    assert (table.headline, do.rows(table)["Players"]) == ("Last night", "3")
    table.press("lower")
    assert (do.rows(table)["Hi-Lo games"], table.board.detail) == ("1", "1 game with no date")
    table.press("higher", "higher")
    assert (table.headline, do.rows(table)["Players"]) == ("Tonight", "0")


def test_the_date_is_set_in_local_time_and_the_night_goes_on(table, start_hilo_table, data):
    table.date.true = False
    play_a_game(table)
    do.become_owner(table)
    assert do.rows(table)["Date"] == "not set"
    set_date(table, "UTC+5:30", 2028, "February", 29, 21, 5)
    assert "The date is set" in table.board.detail
    assert table.clock.date() == pytest.approx(1_835_451_300, abs=1)  # 15:35 UTC
    table.press("guess")
    assert table.board.detail == "Tue 29 Feb 2028, 21:05"
    table.close()
    with TableDriver(parse_settings(SETTINGS), data, clock=table.clock) as again:
        assert again.loop.table.nights[0].total == 1
        assert again.loop.table.settings.venue.time_zone == "UTC+5:30"


@pytest.fixture
def computer_in_london():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "GMT0BST,M3.5.0/1,M10.5.0")
        time.tzset()
        yield
    time.tzset()


def test_the_computers_own_zone_keeps_its_summer_time(computer_in_london, table):
    table.date.true = False
    do.become_owner(table)
    ahead = time.localtime(table.clock.date()).tm_gmtoff
    set_date(table, "UTC+1" if ahead else "UTC", 2027, "July", 1, 13, 0)
    assert table.clock.date() == pytest.approx(1_814_443_200, abs=1)  # noon UTC
    assert table.loop.table.settings.venue.time_zone is None


def test_a_named_zone_is_not_asked_for_and_a_failure_is_told(start_hilo_table):
    table = start_hilo_table('[venue]\ntime_zone = "Europe/London"')
    table.date.result, table.date.true = DateResult.FAILED, False
    do.become_owner(table)
    set_date(table, 2027, "July", 1, 8, 0)
    assert "not set" in table.board.detail
    table.press("guess")
    assert do.rows(table)["Date"] == "not set"


def test_an_untrue_date_is_marked_in_records_and_left_out_of_the_csv(table, data, capsys):
    for table.date.true in (False, True):
        play_a_game(table)
    do.become_owner(table)
    do.choose(table, "Copy the records", "A USB stick")
    files = copied(table)
    records = [json.loads(line) for line in files["records"].splitlines()]
    assert [(r["format"], r.get("clock"), "started" in r) for r in records] == [
        (3, "unset", True),
        (3, None, True),
    ]
    assert all(replay(record).last for record in records)
    rows = list(csv.DictReader(io.StringIO(files["games"].decode("utf-8-sig"))))
    assert {(row["game"], bool(row["time"])) for row in rows} == {("1", False), ("2", True)}
    assert main(["export", "--data", str(data)]) == 0
    assert capsys.readouterr().out.encode() == files["records"]


def test_a_copied_backup_restores_the_same_table(table, data, tmp_path, start_hilo_table):
    play_a_game(table)
    do.become_owner(table)
    do.choose(table, "Copy the records", "The HILO drive")
    assert table.headline == "Records copied"
    (file := tmp_path / "backup.zip").write_bytes(copied(table, Drive.CARD)["backup"])
    backup = restore_backup(file, tmp_path / "new")
    restored = start_hilo_table(backup.settings, data=tmp_path / "new")
    assert list(stored_games(tmp_path / "new")) == list(stored_games(data))
    assert do.state(restored).notes == do.state(table).notes
    assert do.state(restored).settings == parse_settings(SETTINGS.replace("open sesame", ""))
    with ZipFile(file) as archive:
        assert not any(b"sesame" in archive.read(name) for name in archive.namelist())


@pytest.mark.parametrize("build", BUILDS)
def test_a_backups_settings_read_back(build):
    text = f"""build = "{build}"
        cards = {{dealer_pays = [3, 2], coach = true}}
        dice = {{form = "casino", payouts = {{hi = "2:1"}}}}
        reader = {{kind = "plain", port = "/dev/ttyUSB0", red_die = 1}}
        venue = {{line = 'Say "hi" \\ 🎲', time_zone = "UTC-3"}}
    """
    settings = parse_settings(text)
    assert parse_settings(for_backup(settings)) == settings
    assert "reset_pin" not in for_backup(parse_settings("owner.reset_pin = true"))


def test_a_backup_says_nothing_of_the_hidden_card(table, data, tmp_path, start_hilo_table):
    do.start_cards(table)
    do.play_turn(table)
    card = do.hidden(table)
    guess = next(r for r in (13, 1, 12, 2) if r in do.game(table).possible and abs(r - card) > 5)
    do.pick_rank(table, guess)
    do.answer(table, guess, card)
    drawn, shown = Counter(), next(m for _, m in next(stored_games(data)).moves if m.secret)
    for _ in range(20):
        write_backup(data, file := tmp_path / "backup.zip")
        with ZipFile(file) as archive:
            raw = archive.read("hilo.backup")
        assert raw.count(b'"dealt"') == 2
        restore_backup(file, tmp_path / "new")
        *_, first, last = (m for _, m in next(stored_games(tmp_path / "new")).moves if m.secret)
        assert first == shown
        drawn[last.card] += 1
    assert drawn[card] < 15
    assert set(drawn) <= set(do.game(table).possible)
    assert do.game(start_hilo_table(data=tmp_path / "new")) == do.game(table)


@pytest.mark.parametrize("result", [r for r in CopyResult if r is not CopyResult.COPIED])
def test_a_copy_that_fails_says_so_and_can_be_tried_again(table, result):
    table.drives.results[Drive.USB_STICK] = result
    do.become_owner(table)
    do.choose(table, "Copy the records", "A USB stick")
    assert table.headline == "Not copied"
    table.press("guess")
    table.drives.results[Drive.USB_STICK] = CopyResult.COPIED
    do.choose(table, "Copy the records", "A USB stick")
    assert set(copied(table)) == {"records", "games", "workbook", "backup"}


def test_two_tables_share_a_stick_and_names_hold_only_true_dates(start_hilo_table, tmp_path):
    names = []
    for number, true in enumerate((True, True, False)):
        table = start_hilo_table(SETTINGS, seed=number, data=tmp_path / str(number))
        table.date.true = true
        do.become_owner(table)
        do.choose(table, "Copy the records", "A USB stick")
        names += table.drives.files[Drive.USB_STICK]
    assert len(set(names)) == 12
    assert ["2027-01-1" in name for name in names] == [True] * 8 + [False] * 4
    assert file_name(FileKind.CSV, "Zoë's ../Bar 酒", "1") == "hilo-games-zoes-bar-1.csv"


def test_another_process_makes_the_files(table, data, tmp_path):
    play_a_game(table)
    ((_, record),) = records_in(data, pytest.fail)
    for folder, made, files in (
        (data, Made.WHOLE, {"records": f"{json.dumps(record)}\n".encode()}),
        (tmp_path / "gone", Made.FAILED, {}),
    ):
        drives = MockDrives(lambda _: None)
        job = FileJob(
            FileOrder(folder, (FileKind.RECORDS,), BUILDS["bar"]), ["records"], lambda: None
        )
        assert job.run(partial(drives.copy, job.names, to=Drive.CARD)) is made
        assert drives.files[Drive.CARD] == files
