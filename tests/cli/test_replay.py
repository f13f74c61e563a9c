import json

from tests.support.running import hilo

CARDS = {"game": "cards", "players": ["Ann", "李明", "Cy"], "dealer": "Ann", "turns": []}
DICE = {"game": "dice", "form": "steward", "chips": {}, "rounds": [{"white": [1, 2], "red": 3}]}


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def test_each_record_of_a_file_gets_a_line_of_json():
    ran = hilo("replay", "-", "--json", stdin=lines(CARDS, DICE))
    cards, dice = map(json.loads, ran.out.splitlines())
    assert (cards["guesser"], dice["bank"]) == ("李明", 0)


def test_one_bad_record_is_named_by_its_line_and_nothing_is_printed(tmp_path):
    file = tmp_path / "night.jsonl"
    file.write_text(lines(CARDS, DICE, CARDS | {"turns": [{"card": 0, "guesses": [1]}]}))
    ran = hilo("replay", file)
    assert (ran.status, ran.out) == (2, "")
    assert ran.err.startswith(f"hilo: {file}, record at line 3: turn 1: a rank is")


def test_a_missing_file_is_named(tmp_path):
    ran = hilo("replay", tmp_path / "none.json")
    assert ran.status == 2
    assert "none.json: no such file" in ran.err


def test_the_readable_result_lines_up_wide_names_and_marks_who_left():
    record = CARDS | {"events": [{"after": 0, "event": "leave", "player": "Cy"}]}
    out = hilo("replay", "-", stdin=lines(record, DICE)).out
    assert "Ann           0\n李明          0\nCy (left)     0\n" in out
    assert out.endswith("\n\nHi-Lo-In: 1 round, with physical chips\n")
