"""Each check is shown a faulty design. `make hardware` and `make soak` check all the real ones."""

from dataclasses import replace
from math import atan, degrees

import pytest

pytest.importorskip("manifold3d", reason="needs the hardware extra")
pytest.importorskip("matplotlib", reason="needs the hardware extra")
pytest.importorskip("reportlab", reason="needs the hardware extra")
pytest.importorskip("trimesh", reason="needs the hardware extra")

from hardware import manual, parts, screens
from hardware.cad import bought, catalogue, checks
from hardware.cad.assembly import Part
from hardware.cad.console import Console
from hardware.cad.fittings import OledSeat
from hardware.cad.pod import PRIVATE_BEYOND, SEAT, Pod
from hardware.cad.shapes import box, hull, rod, union
from hardware.cad.tray import Tray
from hilo_device.settings.model import BAR, BASIC

POST = box((0, 5), (0, 5), (0, 20))


def printed(solid):
    return Part("it", solid, kind="printed")


def altered(assembly, name, change):
    swap = replace(assembly[name], solid=change(assembly[name].solid))
    return replace(assembly, parts=[swap if p.name == name else p for p in assembly.parts])


@pytest.fixture
def console():
    return catalogue.assembly("console-bar")


@pytest.mark.soak
def test_the_designs_pass(count):
    for name in count(["console-bar"], catalogue.DESIGNS):
        assert catalogue.faults(name) == []


def test_the_docs_give_the_designs_figures():
    assert manual.stale_pages(catalogue.blocks() | screens.blocks()) == [], (
        "run `make hardware-docs`"
    )


@pytest.mark.parametrize(
    ("build", "designs"),
    [("basic", ["console-basic"]), ("bar", ["console-bar", "pod"]), ("dice", ["dice"])],
)
def test_the_list_has_the_screws_and_panes_of_the_designs(build, designs):
    lines = {line.part: line for line in parts.parts(build)}
    screws = [p for name in designs for p in catalogue.assembly(name).parts if p.thread]
    assert len(screws) == sum(line.quantity for p, line in lines.items() if p.endswith("screw"))
    for oled in (bought.OLED_096, bought.OLED_130) * ("Pane" in lines):
        assert "{} x {} mm".format(*OledSeat(oled).pane) in lines["Pane"].specification


def test_the_shell_goes_on_once_the_card_and_plugs_are_out(console):
    def fouls(*names):
        on_floor = union(console[name].solid for name in names)
        shell = console["shell"].solid
        return any((shell.translate((0, 0, z)) ^ on_floor).volume() > 0.01 for z in range(0, 24, 3))

    assert not fouls("floor", "Pi", "Pi sockets", "Pi leads", "driver board", "driver leads")
    assert fouls("power plug")


@pytest.mark.parametrize("pi", catalogue.FULL_SIZE)
def test_the_shell_goes_on_over_a_full_size_pi(pi):
    console = catalogue.assembly(f"console-{pi}")
    on_floor = union(part.solid for part in console.only("floor", "Pi").parts)
    for lift in range(0, 40, 4):
        assert (console["shell"].solid.translate((0, 0, lift)) ^ on_floor).volume() < 0.01


def test_a_full_size_pi_does_not_fit_the_zeros_sizes():
    found = " ".join(checks.collisions(Console(BASIC, pi=bought.PI_3).assembly("small")))
    assert "shell and Pi collide" in found
    assert "second USB plug and LOWER wires collide" in found
    with pytest.raises(ValueError, match="no room for BACK"):
        Console(BAR).around(bought.PI_4)


def test_the_zeros_vents_are_too_small_for_a_pi_5(console):
    wall = catalogue.DESIGNS["console-bar"].vent_wall()
    assert list(checks.breathes(console, wall, bought.ZERO.watts)) == []
    [fault] = checks.breathes(console, wall, bought.PI_5.watts)
    assert fault == "the vents have 324 mm², and 7 W needs 700"


def test_an_stl_with_a_triangle_missing_is_not_watertight():
    whole = checks.stl(printed(POST))
    holed = whole[:80] + (11).to_bytes(4, "little") + whole[84:-50]
    assert list(checks.watertight("it", whole)) == []
    assert list(checks.watertight("it", holed)) == ["it is not watertight"]


def test_loose_and_long_parts_are_caught():
    assert list(checks.one_piece(printed(POST + POST.translate((9, 0, 0)))))
    assert list(checks.fits_bed(printed(box((0, 181), (0, 5), (0, 5)))))
    assert not list(checks.fits_bed(printed(box((0, 180), (0, 5), (0, 5)))))


def beam(length):
    return box((0, length), (0, 5), (18, 20))


@pytest.mark.parametrize(
    ("solid", "prints"),
    [
        (lambda: hull(POST, beam(23)), True),
        (lambda: hull(POST, beam(35)), False),
        (lambda: POST + beam(5.6), True),
        (lambda: POST + beam(9), False),
        (lambda: POST + beam(35) + POST.translate((30, 0, 0)), True),
        (lambda: POST + beam(45) + POST.translate((40, 0, 0)), False),
    ],
    ids=["45 degrees", "59 degrees", "ledge", "shelf", "short bridge", "long bridge"],
)
def test_overhangs(solid, prints):
    assert (not list(checks.needs_no_support(printed(solid())))) == prints


def test_the_shell_needs_support_the_other_way_up(console):
    assert list(checks.needs_no_support(replace(console["shell"], to_bed=(0, 0, 0))))


def test_a_low_console_has_no_room_for_its_wires():
    found = " ".join(checks.collisions(Console(BAR, front=38).assembly("low")))
    assert "floor and GUESS wires collide" in found


def test_a_screw_in_a_wide_hole_does_not_hold(console):
    x0, y0, _, x1, y1, _ = console["screw, Pi 1"].solid.bounding_box()
    drill = rod(2.6, (0, 20), ((x0 + x1) / 2, (y0 + y1) / 2))
    [fault] = checks.screws_hold(altered(console, "floor", lambda floor: floor - drill))
    assert fault.startswith("screw, Pi 1 ")


@pytest.mark.parametrize(
    ("name", "change", "fault"),
    [
        ("pane", lambda pane: pane.translate((8, 0, 0)), "there is an opening that faces up"),
        ("shell", lambda s: s - rod(1, (0, 99), (60, 125)), "there is an opening that faces up"),
        ("shell", lambda s: s - box((70.01, 99), (0, 200), (0, 99)), "a splash can reach Pi"),
        ("Pi", lambda pi: pi.translate((0, -40, 0)), "HIGHER button can drip on Pi"),
    ],
    ids=["pane misplaced", "pinhole", "no overhang", "Pi under a button"],
)
def test_spills(console, name, change, fault):
    assert fault in checks.sheds_drink(altered(console, name, change))


def test_the_pods_angle_agrees_with_trigonometry():
    across = (SEAT.oled.picture[0] + SEAT.window[0]) / 2
    wanted = degrees(atan(across / (Pod().hood + SEAT.pane_thickness)))
    assert catalogue.pod_angles()["beside"] == pytest.approx(wanted, abs=0.1)


def test_a_short_hood_gives_the_card_away():
    pod = Pod(hood=30)
    assert pod.widest_view(pod.assembly("short")["body"].solid)["anywhere"] > PRIVATE_BEYOND


def test_a_low_or_blocked_camera_misses_the_corners():
    low = Tray(height=220)
    assert "out of the picture" in low.view_faults(low.assembly("low"))[0]
    slab = box((0, 60), (0, 60), (90, 92))
    blocked = altered(catalogue.assembly("tray-webcam"), "felt", lambda felt: felt + slab)
    [fault] = Tray().view_faults(blocked)
    assert "hidden" in fault
