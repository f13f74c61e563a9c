"""The docs and the parts list say what the sources say."""

import re
from dataclasses import replace

import pytest
from PIL import Image

pytest.importorskip("sexpdata", reason="needs the hardware extra")

from hardware import manual, parts
from hardware.wiring import harness
from hilo_device.settings.model import BAR, BASIC

FIX = "run `make hardware-docs`"


def test_the_tables_are_up_to_date():
    assert manual.stale_pages(manual.blocks()) == [], FIX
    assert manual.stale_table_files() == [], FIX


def test_the_diagrams_are_up_to_date():
    assert manual.stale_pictures() == [], FIX


def test_a_moved_pin_makes_both_stale(mocker):
    mocker.patch.object(manual, "BAR", replace(BAR, buttons=replace(BAR.buttons, back=19)))
    assert manual.stale_table_files() == ["pins-bar.csv"]
    assert {"kit-wiring-bar.png", "kit-header-bar.png"} <= set(manual.stale_pictures())


def test_a_moved_pico_pin_does_too(mocker):
    mocker.patch.object(harness.firmware, "BUTTON", 0)
    assert manual.stale_table_files() == ["pins-dice.csv"]
    assert "kit-wiring-dice.png" in manual.stale_pictures()


def test_a_new_price_makes_the_guide_stale(mocker):
    mocker.patch.object(parts, "total", return_value=99)
    assert manual.stale_pages(manual.blocks()) == ["choose.md"]


def test_every_table_and_picture_is_shown():
    text = "".join(page.read_text("utf-8") for page in manual.PAGES)
    assert {name for _, name, _ in manual.BLOCK.findall(text)} >= manual.blocks().keys()
    linked = set(re.findall(r"hardware/tables/(.*?)\)", text))
    assert linked == {file.name for file in manual.table_files()}
    assert linked == {file.name for file in manual.TABLES.iterdir()}
    shown = set(re.findall(r"\(\.\./pictures/(kit-.*?)\)", text))
    assert shown == {file.name for file in manual.PICTURES.glob("kit-*")}


def steps():
    for page in manual.PAGES:
        for section in re.split(r"^(?=##+ )", page.read_text("utf-8"), flags=re.MULTILINE):
            if re.match(r"### \d", section):
                yield section


def test_each_step_has_a_picture_that_labels_the_parts_it_names():
    """Parts are in bold. So are warnings, which end in a full stop."""
    assert len(list(steps())) > 30
    for step in steps():
        labels = ""
        for name in re.findall(r"\(\.\./pictures/kit-(.*?)\.png\)", step):
            with Image.open(manual.picture_file(name)) as picture:
                labels += picture.info[manual.LABELS].lower() + "\n"
        named = [
            words for words in re.findall(r"\*\*(.*?)\*\*", step, re.DOTALL) if words[-1] != "."
        ]
        missing = [w for w in named if not re.search(rf"\b{re.escape(w.lower())}\b", labels)]
        assert named, step
        assert missing == [], step


def test_the_basic_build_is_estimated_under_fifty_dollars():
    assert "Raspberry Pi Zero" in parts.parts("basic")[0].part
    assert parts.total("basic") < 50


def test_the_list_has_a_lead_for_each_tab_and_the_dices_resistors():
    for settings in (BASIC, BAR):
        wires = harness.table(settings).wires
        listed = {line.part: line.quantity for line in parts.parts(settings.build)}
        assert listed["Button lead"] == sum(wire.lead.endswith(" lead") for wire in wires)
    listed = {line.part: line.specification for line in parts.parts("dice")}
    for colour, ohms in harness.LED_OHMS.items():
        assert listed[f"Resistor for {colour}"].startswith(f"{ohms} Ω")
