"""The workbook, read back by another library than the one that wrote it."""

import errno
import io
from collections import Counter
from contextlib import closing
from dataclasses import replace
from datetime import datetime

import openpyxl
import pytest

from hilo_device import registry
from hilo_device.engine.moves import Closed, Joined, Scored, Seated, Undone
from hilo_device.games import CardRules, DiceRules, Roll
from hilo_device.games.cards.moves import Answered, CardsOpened, Dealt, Guessed, Revealed, SipLimit
from hilo_device.games.dice.moves import DiceOpened, Locked, Rolled, Staked
from hilo_device.owner.files import FileJob, FileKind, FileOrder, Made
from hilo_device.records import workbook
from hilo_device.records.export import exported
from hilo_device.records.sheet import listing_of
from hilo_device.records.spreadsheet import rows_of
from hilo_device.settings.model import Settings
from hilo_device.storage.codec import encode
from hilo_device.storage.folder import workbook_scratch
from hilo_device.storage.journal import Journal
from hilo_device.storage.reading import StoredGame
from hilo_device.words import languages
from tests.support.logs import dated, random_log
from tests.support.running import hilo

CARDS = CardsOpened(("Ann", "Bo"), "Ann", CardRules())
MISS = Dealt(9), Guessed(7), Answered("higher"), Guessed(13), Revealed(9)  # Bo owes 4
DICE = DiceOpened({"Ann": 10}, DiceRules())
ROUND = Staked((("Ann", "hi", 2),)), Locked(1), Rolled(Roll((2, 4), 6), "table")
HOUR = 3600


def game(*moves, later=0, true=True):
    """It starts on 14 March 2026 at 21:00 UTC, or so many seconds later."""
    return [(date + later, move) for date, move in dated(*moves)], [true] * len(moves)


def read(file):
    return {sheet.title: list(sheet.values) for sheet in openpyxl.load_workbook(file)}


@pytest.fixture
def write(tmp_path):
    def write(*games, language="en", zone="Europe/Berlin"):
        settings, out = Settings(language=language), io.BytesIO()
        settings = replace(settings, venue=replace(settings.venue, time_zone=zone))
        stored = (StoredGame(number, *each) for number, each in enumerate(games, 1))
        with workbook.writing(out, settings, tmp_path) as book:
            for each in exported(stored, pytest.fail):
                book.add(listing_of(each, list(rows_of(each.number, each.record))))
        assert list(tmp_path.iterdir()) == []
        return out

    return write


def column(rows, heading):
    return [row[rows[0].index(heading)] for row in rows[1:]]


def test_a_game_is_on_every_sheet_with_local_times_and_units(write):
    book = read(write(game(DICE, *ROUND, Scored(6, 0), Closed())))
    day, start = datetime(2026, 3, 14), datetime(2026, 3, 14, 22)
    end = start.replace(second=30)
    assert book["Nights"][1][:8] == (7, day, start, end, 1, 1, 0, 1)
    assert book["Games"][1][:8] == (1, day, "Hi-Lo-In", 7, start, end, 1, "Ann")
    assert book["Scores"][1:] == [(1, day, "Hi-Lo-In", "Ann", 6, "chips won")]
    assert book["Hi-Lo-In"][1:] == [(1, end, 1, "Ann", 2, 4, 6, "Hi", 2, "won", 6, 16)]


def test_times_follow_summer_time_and_are_empty_where_the_clock_was_unset(write):
    games = game(CARDS, *MISS, true=False), game(CARDS, *MISS, later=30 * 24 * HOUR)
    book = read(write(*games))
    assert column(book["Games"], "Start time") == [None, datetime(2026, 4, 13, 23)]
    assert column(book["Hi-Lo"], "Time") == [None, datetime(2026, 4, 13, 23, 0, 50)]
    assert column(book["Nights"], "Night's date") == [None, datetime(2026, 4, 13)]


def test_a_night_goes_past_midnight_and_counts_each_person_once(write):
    games = (
        game(CARDS, *MISS),
        game(CARDS, Dealt(3), later=HOUR),  # nobody played
        game(CARDS, Joined("Bit", bot=True), *MISS, Scored(0, 0), later=5 * HOUR),
        game(DICE, *ROUND, Scored(0, 0), true=False),
        game(DICE, *ROUND, Scored(1, 0), later=6 * HOUR),  # the owner began a new night
        game(DICE, *ROUND, later=24 * HOUR),
    )
    nights = read(write(*games))["Nights"]
    assert column(nights, "Night") == [1, 2, None]
    assert column(nights, "Games") == [3, 1, 1]
    assert column(nights, "Players") == [2, 1, 1]


def test_a_night_goes_on_past_five_in_the_morning_and_its_games_have_its_date(write):
    games = (
        game(DICE, *ROUND, Scored(0, 0), Closed(), later=6 * HOUR),
        game(DICE, *ROUND, Closed(), later=8 * HOUR),  # a passer-by's game stores no night
        game(DICE, *ROUND, Scored(0, 0), Closed(), later=9 * HOUR),
    )
    book = read(write(*games))
    assert column(book["Nights"], "Games") == [3]
    assert column(book["Games"], "Night's date") == [datetime(2026, 3, 14)] * 3


def test_an_unnamed_seat_is_another_person_in_each_group_and_the_same_once_named(write):
    ann, fish = Seated("Ann", "Ann", 0, "named"), Seated("Bo", "Fish", 1, "guest")
    games = (
        game(CARDS, ann, fish, *MISS, Scored(0, 1), Closed()),
        game(CARDS, ann, fish, *MISS, Scored(0, 2), Closed()),
        game(CARDS, ann, Seated("Bo", "Cy", 1, "named"), *MISS, Scored(0, 2), Closed()),
    )
    assert column(read(write(*games))["Nights"], "Players") == [3]


def test_aces_and_court_cards_go_by_name(write):
    turn = Dealt(12), Guessed(1), Answered("higher"), Guessed(10), Revealed(12)
    assert read(write(game(CARDS, *turn)))["Hi-Lo"][1][5:8] == ("Ace", 10, "Queen")


def test_sips_past_the_cap_are_points_and_an_undone_turn_is_neither(write):
    book = read(write(game(CARDS, SipLimit("Bo", 6, 0, 0), *MISS * 2, Undone(5), *MISS)))
    assert column(book["Hi-Lo"], "Sips") == [4, 2]
    assert column(book["Hi-Lo"], "Points") == [0, 2]
    assert [row[3:] for row in book["Scores"][2:]] == [("Bo", 6, "sips"), ("Bo", 2, "points")]


def test_a_unit_that_was_never_stored_is_not_guessed(write):
    book = read(write(game(CARDS, *MISS)))
    assert book["Hi-Lo"][1][-3:] == (4, None, None)
    assert book["Scores"][2][3:] == ("Bo", 4, "sips or points")


@pytest.mark.parametrize("seed", range(6))
def test_the_turns_of_random_games_add_up_to_their_scores(write, seed):
    logs = [[move for move, _ in random_log(kind, seed, 150)] for kind in ("cards", "dice")]
    book = read(write(*(game(*log) for log in logs)))
    scores = Counter()
    for _, _, title, player, amount, _ in book["Scores"][1:]:
        scores[title, player] += amount
    turns = book["Hi-Lo"]
    owed = zip(column(turns, "Owed by"), column(turns, "Sips and points"), strict=True)
    for player, amount in owed:
        scores["Hi-Lo", player] -= amount
    assert not any(left for (title, _), left in scores.items() if title == "Hi-Lo")


@pytest.mark.parametrize(
    "name", ["=1+1", "{=A1}", "+44", "007", "true", "May 5", "http://a.b", "<r>&</r>", "李明"]
)
def test_a_name_stays_text(write, name):
    file = write(game(CARDS, Seated("Bo", name, 1, "named"), *MISS))
    book = openpyxl.load_workbook(file)
    for cell in (book["Hi-Lo"]["D2"], book["Scores"]["D3"]):
        assert (cell.value, cell.data_type, cell.hyperlink) == (name, "s", None)


@pytest.mark.parametrize("language", languages()[1:])
def test_it_is_in_the_tables_language(write, language):
    games = game(CARDS, *MISS), game(DICE, *ROUND)
    english, book = read(write(*games)), read(write(*games, language=language))
    assert len(book) == 3 + len(registry.KINDS)
    for theirs, ours in zip(book.values(), english.values(), strict=True):
        assert theirs[0] != ours[0]
        assert len(set(theirs[0])) == len(theirs[0])
    assert book["Hi-Lo"][1][8] not in ("miss", None)


def test_a_full_sheet_goes_on_in_another(write, mocker):
    mocker.patch.object(workbook, "SHEET_ROWS", 4)
    book = read(write(game(DICE, *ROUND * 7)))
    sheets = [book[name] for name in ("Hi-Lo-In", "Hi-Lo-In (2)", "Hi-Lo-In (3)")]
    assert [column(rows, "Turn or round") for rows in sheets] == [[1, 2, 3], [4, 5, 6], [7]]


@pytest.mark.parametrize("fault", ["full", "fills", "read-only", "fails at the end"])
def test_with_no_disk_to_work_on_it_has_the_nights_and_says_so(write, mocker, fault):
    error, free = OSError(errno.EIO, "Input/output error"), [2**40, 2**40, 2**40]
    if fault == "read-only":
        mocker.patch("os.mkdir", side_effect=error)
    elif fault == "fails at the end":
        mocker.patch("zipfile.ZipFile.write", side_effect=error)
    else:
        free[fault == "fills"] = workbook.SPARE - 1
    mocker.patch("shutil.disk_usage", side_effect=[mocker.Mock(free=each) for each in free])
    [(title, rows)] = read(write(game(CARDS, *MISS), game(DICE, *ROUND))).items()
    assert (title, column(rows, "Games")) == ("Nights", [2])
    assert "no room" in rows[0][-1]


def test_what_a_power_cut_left_is_removed_at_the_next_start(tmp_path):
    (left := tmp_path / f"{workbook_scratch(12)}abc").mkdir()
    (left / "rows").write_text("Ann")
    Journal(tmp_path).close()
    assert not left.exists()


def test_a_download_that_is_given_up_leaves_no_rows_on_the_card(tmp_path):
    with closing(Journal(tmp_path)) as journal:
        moves = dated(*(DICE, *ROUND * 20, Closed()) * 200)
        journal.write([encode(move, date) for date, move in moves], {})
    job = FileJob(FileOrder(tmp_path, (FileKind.CSV, FileKind.WORKBOOK), Settings()), [], list)

    def give_up(stream):
        with stream:
            stream.read(1)  # the child cannot finish until the rest is read
            assert list(tmp_path.glob("hilo.scratch-*"))
            job.discard()

    assert job.run(give_up) is Made.FAILED
    assert list(tmp_path.glob("hilo.scratch-*")) == []


def test_the_command_writes_one_without_the_hidden_card(tmp_path):
    with closing(Journal(tmp_path / "data")) as journal:
        moves = dated(CARDS, *MISS, Dealt(11), Guessed(7))
        journal.write([encode(move, date) for date, move in moves], {})
    ran = hilo("export", "--data", tmp_path / "data", "--xlsx", tmp_path / "games.xlsx")
    assert (ran.status, ran.out, ran.err) == (0, "", "")
    assert column(read(tmp_path / "games.xlsx")["Hi-Lo"], "Card") == [9]
    lost = hilo("export", "--data", tmp_path / "data", "--xlsx", tmp_path / "typo/games.xlsx")
    assert lost.status == 2
    assert "typo" in lost.err
