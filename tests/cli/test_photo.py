import json
import struct
import sys
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from hilo_device.cli import main
from tests.support.staging import FIRST, detector, tray

DICE = [
    {"colour": "white", "value": 2},
    {"colour": "red", "value": 5},
    {"colour": "white", "value": 4},
]


@pytest.fixture(autouse=True)
def photo(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("hilo_device.vision.detection.DiceDetector", detector)
    image = Image.fromarray(tray(FIRST)[..., ::-1])
    image.save("throw.jpg")
    return image


def test_a_line_a_picture(capsys):
    Image.fromarray(tray()).save("empty.bmp")
    assert main(["dice", "photo", "throw.jpg", "empty.bmp", "--json"]) == 0
    assert [json.loads(line) for line in capsys.readouterr().out.splitlines()] == [
        {"file": "throw.jpg", "dice": DICE, "sure": True},
        {"file": "empty.bmp", "dice": [], "sure": False},
    ]
    assert sorted(path.name for path in Path().iterdir()) == ["empty.bmp", "throw.jpg"]


def sideways(image):
    exif = Image.Exif()
    exif[0x0112] = 6  # Orientation, as a phone held upright sets it
    image.rotate(90, expand=True).save("saved", "JPEG", exif=exif)


@pytest.mark.parametrize(
    "save",
    [
        sideways,
        lambda image: image.convert("RGBA").save("saved", "TIFF"),
        lambda image: image.convert("CMYK").save("saved", "JPEG"),
        lambda image: image.resize((2000, 1500)).save("saved", "JPEG"),
    ],
)
def test_pictures_as_people_save_them(photo, save, capsys):
    save(photo)
    assert main(["dice", "photo", "saved"]) == 0
    assert capsys.readouterr().out == "saved: white 2, red 5, white 4\n"


def claiming(width, height):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is not a picture"),
        (b"two whites and a red", "is not a picture"),
        (b"\0\0\0\x18ftypheic" + bytes(64), "is HEIC, which the table cannot read; save"),
        (b"\0\0\0\x18ftypqt  " + bytes(64), "is a video"),
        (claiming(640, 480), "the picture is damaged"),
        (claiming(9000, 9000), "over the limit of 64 megapixels"),
        (claiming(90_000, 90_000), "over the limit of 64 megapixels"),
        (claiming(1, 1), "each edge must be 32 to"),
        (None, "No such file"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(content, cause, capsys):
    if content is not None:
        Path("bad.png").write_bytes(content)
    assert main(["dice", "photo", "bad.png"]) == 2
    error = capsys.readouterr().err
    assert "bad.png" in error
    assert cause in error


def test_a_huge_file_is_refused_and_the_rest_are_read(capsys):
    with Path("huge.jpg").open("wb") as file:
        file.truncate(51_000_000)
    assert main(["dice", "photo", "huge.jpg", "throw.jpg"]) == 2
    out, error = capsys.readouterr()
    assert "over the limit of 50 MB" in error
    assert out.startswith("throw.jpg: white 2")


def test_annotated_copies_overwrite_neither_each_other_nor_a_photograph(photo):
    photo.save("throw.seen.png", compress_level=0)
    original = Path("throw.seen.png").read_bytes()
    assert main(["dice", "photo", "throw.jpg", "throw.seen.png", "--annotate", "."]) == 0
    assert Path("throw.seen.png").read_bytes() == original
    with Image.open("throw-2.seen.png") as copy:
        assert (np.asarray(copy)[280:360, 290:370] == (0, 220, 80)).all(axis=2).any()


def test_without_opencv_it_names_the_extra(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "hilo_device.vision.detection", None)
    assert main(["dice", "photo", "throw.jpg"]) == 2
    assert "camera extra" in capsys.readouterr().err
