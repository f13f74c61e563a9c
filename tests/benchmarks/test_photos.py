import json

import cv2

from benchmarks.alterations import ALTERATIONS
from benchmarks.photos import report, score_picture
from hilo_device.vision.colours import Colouring
from hilo_device.vision.detection import Detection
from hilo_device.vision.reading import Die
from tests.support.staging import FIRST, detector, tray

RED, WHITE = (30, 30, 200), (220, 220, 220)


def seen(*dice, doubt=None):
    return Detection(
        tuple(
            Die(value, Colouring(colour, colour, colour), at, 20, 0, (), None)
            for value, colour, at in dice
        ),
        doubt,
    )


def label(value, colour, left):
    return {"value": value, "colour": colour, "box": [left, 0, left + 30, 30]}


LABELS = [label(2, "red", 0), label(5, "white", 100)]


def test_values_in_the_wrong_boxes_are_wrong():
    tally = score_picture(LABELS, seen((5, RED, 15 + 15j), (2, WHITE, 115 + 15j)))
    assert (tally["value"], tally["colour"], tally["sure but wrong"]) == (0, 2, 1)


def test_colour_is_scored_apart():
    tally = score_picture(LABELS, seen((2, WHITE, 15 + 15j), (5, WHITE, 115 + 15j)))
    assert (tally["right"], tally["colour"], tally["right in colour"]) == (1, 1, 0)


def test_without_boxes_an_extra_die_spoils_the_picture():
    detection = seen((2, RED, 0j), (2, RED, 50j), doubt="A die is unclear")
    tally = score_picture([{"value": 2, "colour": "red"}], detection)
    assert (tally["value"], tally["right"], tally["sure"], tally["sure but wrong"]) == (1, 0, 0, 0)


def test_labels_need_no_colours_and_boxes_follow_an_altered_picture(tmp_path, capsys):
    cv2.imwrite(str(tmp_path / "a.png"), tray(FIRST))
    dice = [{"value": d.value, "box": [d.x - 9, d.y - 9, d.x + 9, d.y + 9]} for d in FIRST]
    (tmp_path / "labels.jsonl").write_text(json.dumps({"file": "a.png", "dice": dice}))
    report(detector(), tmp_path, tune=True, altered=True)
    rows = capsys.readouterr().out.splitlines()
    assert sum("sure and right" in row and "1/1" in row for row in rows) == 1 + len(ALTERATIONS)
    assert not any("colour" in row for row in rows[1:])
