"""The build guides' pictures of the enclosures: one for each step, with its parts labelled."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from PIL import Image

from hardware.cad.assembly import Assembly, placed
from hardware.cad.catalogue import DESIGNS, assembly
from hardware.cad.hat_console import NOTCHES
from hardware.cad.render import render
from hardware.cad.shapes import Vector, moved
from hardware.picture_files import row

Pictures = Iterator[tuple[str, Image.Image]]
BUTTONS = ("LOWER", "GUESS", "HIGHER", "BACK")


def view(
    shown: Assembly,
    turn: float,
    rise: float,
    *names: str,
    more: Mapping[str, str | Vector] | None = None,
    size: int = 480,
) -> Image.Image:
    """`names` are parts labelled with their own names; `more` gives any other label its place."""
    callouts = {name: name for name in names} | dict(more or {})
    return render(shown.of("printed", "bought", "paint"), turn, rise, callouts, size)


def _face_down(console: Assembly, slope: float, lift: float) -> Assembly:
    """The shell as it lies on the bench, with its parts pulled out of it."""
    turned = placed(console.parts, lambda solid: solid.rotate((180 - slope, 0, 0)))
    shell = console["shell"].layer
    pulled = [replace(part, layer=part.layer - shell) for part in turned]
    return replace(console, parts=pulled).exploded((0, 0, -lift))


def _buttons() -> dict[str, str]:
    return {name: f"{name} button" for name in BUTTONS}


def basic() -> Pictures:
    console, design = assembly("console-basic"), DESIGNS["console-basic"]
    plugs = {"power": "power plug", "USB": "USB plug", "mini-HDMI": "HDMI plug"}
    header = moved(design.on_pi, (12, 27.8, 10))
    pi = console.only("Pi", "card", "power", "USB", "HDMI")
    yield "pi", view(pi, 140, 40, "Pi", "card", more={"header": header, **plugs}, size=340)
    window = console.only("shell", "pane", "OLED", "clamp", "screw, clamp")
    screws = {"screws": "screw, clamp 1"}
    yield (
        "console-window",
        view(
            _face_down(window, design.slope, 95),
            150,
            42,
            "shell",
            "pane",
            "OLED",
            "clamp",
            more=screws,
        ),
    )
    shell = console.only("shell", "lettering", *BUTTONS)
    named = {name: part for name, part in _buttons().items() if name != "BACK"}
    yield (
        "console-buttons",
        view(
            shell.exploded((0, -13, 62)),
            35,
            12,
            "shell",
            "lettering",
            more={**named, "nuts": "HIGHER nut"},
        ),
    )
    floor = console.only("floor", "Pi", "screw, Pi").exploded((0, 0, 110))
    more = {
        "screws": "screw, Pi 1",
        "sockets": "Pi sockets",
        "posts": moved(design.on_pi, (61.5, 3.5, 0)),
    }
    yield "console-pi", view(floor, 205, 30, "floor", "Pi", more=more, size=420)
    closing = console.only("shell", "floor", "screw, floor", "feet").exploded((0, 0, 50))
    closing = closing.shifted("shell", (0, 0, -95))
    more = {"screws": "screw, floor 2"}
    yield "console-close", view(closing, 30, -22, "shell", "floor", "feet", more=more, size=400)
    block = (design.width / 2 - 57, design.depth - 5, 6)
    more = {**plugs, "block": block, "notch, with the pod cable": "pod cable"}
    yield "console-back", view(assembly("console-bar"), 148, 10, "card", more=more)
    yield "console-front", view(console, 20, 42, more={"OLED": "pane", **named}, size=340)


def full_size() -> Pictures:
    console = assembly("console-pi4")
    plugs = {"power": "power plug", "HDMI": "HDMI plug", "USB": "USB plug"}
    floor = console.only("floor", "Pi", "card", "screw, Pi", *plugs)
    yield (
        "console-pi4",
        row(
            view(console.without("HDMI 1", "sound", "second"), 232, 12, more=plugs, size=420),
            view(floor.without("HDMI 1"), 150, 40, "Pi", "card", "floor", size=380),
        ),
    )


def bar() -> Pictures:
    lid = ("shell", "lettering", "pane", "OLED", "clamp", "screw, clamp", *BUTTONS)
    more = {"Pi": "Pi header", "screws": "screw, driver 1"}
    floor = assembly("console-bar").without(*lid)
    yield "console-floor", view(floor, 15, 52, "driver board", "pod cable", "floor", more=more)
    pod, design = assembly("pod"), DESIGNS["pod"]
    window = pod.only("body", "pane", "OLED", "clamp", "screw, clamp").exploded((0, -42, 0))
    more = {"hood": "body", "OLED, pins at the top": "OLED", "screws": "screw, clamp 1"}
    yield "pod-window", view(window, 112, 24, "pane", "clamp", more=more, size=520)
    rest = pod.without("pane", "OLED", "clamp", "screw, clamp").exploded((0, -22, 0))
    rest = rest.shifted("PEEK button", (0, 0, 36)).shifted("PEEK nut", (0, 32, 0))
    x, y, z = moved(design.laid, (design.width / 2 - 11, -1, 9 - design.chamber))
    more = {
        "hood": "body",
        "nut": "PEEK nut",
        "stalk": (x, y + 2.6 * 22, z),
        "screws": "screw, lid 4",
    }
    yield "pod-close", view(rest, 62, 24, "PEEK button", "lid", "cable", more=more, size=520)


def hat() -> Pictures:
    console, design = assembly("console-hat"), DESIGNS["console-hat"]
    tall = {"cell holder": "BT1", "buzzer": "BZ1", "latching headers": "J4", "pod jack": "J7"}
    more = {text: f"HAT {reference}" for text, reference in tall.items()} | {"socket": "HAT socket"}
    yield "hat-parts", view(console.only("HAT"), 155, 26, more=more, size=380)
    floor = console.only("floor", "insert, Pi", "insert, shell").exploded((0, 0, 56))
    lugs = {"lugs": (design.width / 2 - 7, design.side_screws[0], 14)}
    more = {"M2.5 inserts": "insert, Pi 4", "M3 inserts": "insert, shell 3", **lugs}
    more["posts"] = moved(design.on_pi, (3.5, 26.5, -1))
    shell = _face_down(console.only("shell", "insert, carrier"), design.slope, 50)
    yield (
        "hat-inserts",
        row(
            view(floor, 110, 42, "floor", more=more, size=380),
            view(shell, 170, 66, "shell", more={"M3 inserts": "insert, carrier 3"}, size=280),
        ),
    )
    stack = ("floor", "Pi", "card", "HAT", "standoff", "screw, HAT", "insert")
    more = {"standoffs": "standoff 3", "screws": "screw, HAT 3", "cell": "HAT BT1"}
    pulled = console.only(*stack).without("insert, carrier").exploded((0, 0, 42))
    yield "hat-stack", view(pulled, 215, 20, "floor", "Pi", "card", "HAT", more=more)
    window = console.only("shell", "gasket", "pane", "OLED", "carrier", "screw, carrier")
    names = ("shell", "gasket", "pane", "OLED", "carrier")
    pulled = _face_down(window, design.slope, 62)
    rim = (0, -design.screen - design.front * 0.342 - 18, 4 - design.front * 0.94)
    more = {"screws": "screw, carrier 3", "rim": rim}
    yield "hat-window", view(pulled, 168, 46, *names, more=more, size=620)
    shell = console.only("shell", "lettering", *BUTTONS).exploded((0, -22, 62))
    more = {**_buttons(), "nuts": "HIGHER nut", "tabs": "LOWER wires"}
    yield "hat-buttons", view(shell, -28, 10, "shell", "lettering", more=more)
    window = ("shell", "lettering", "gasket", "pane", "OLED", "carrier", "insert, carrier")
    inside = console.without(*window, "screw, carrier", "screw, shell", "table screw")
    leads = inside.without("pod", "HDMI", "USB", "power")
    more = {"splash wall": (-30, design.splash_wall[0] + 1, design.splash_wall[1])}
    yield "hat-leads", view(leads, 262, 48, "button leads", "display lead", "HAT", more=more)
    cables = inside.without(*BUTTONS, "button leads", "display lead")
    more = {
        "pod": "pod cable",
        "power": "power cable",
        "USB": "USB cable",
        "mini-HDMI": "HDMI cable",
    }
    more["tie slots"] = (NOTCHES["power"] - 4, design.depth - 8, 3)
    yield "hat-cables", view(cables, 205, 48, more=more)
    closing = console.without("button leads", "display lead", *window[2:], "screw, carrier")
    for name in ("shell", "lettering", "screw, shell", *BUTTONS):
        closing = closing.shifted(name, (0, 0, 105))
    more = {"table screws": "table screw 2", "side screws": "screw, shell 4"}
    more["notches"] = (NOTCHES["pod"], design.depth, 113)
    yield (
        "hat-close",
        view(closing.shifted("feet", (0, 0, -16)), 228, 14, "shell", "floor", "feet", more=more),
    )
    yield (
        "hat-front",
        view(console.without("table screw"), 20, 42, more={"OLED": "pane", **_buttons()}, size=380),
    )


def dice() -> Pictures:
    case, design = assembly("dice"), DESIGNS["dice"]
    pico = case.only("Pico", "USB")
    yield "dice-pico", view(pico, 20, 45, "Pico", more={"USB cable": "USB plug"}, size=340)
    top = case.only("shell", "lettering", "white", "red", "ROLL").exploded((0, 0, 60))
    more = {"white LEDs": "white 1 LEDs", "nut": "ROLL nut"}
    yield "dice-shell", view(top, 18, 14, "shell", "red LEDs", "ROLL button", more=more, size=420)
    floor = case.only("shell", "floor", "Pico", "USB", "tilt", "screw", "feet").exploded((0, 0, 55))
    more = {
        "USB cable": "USB plug",
        "block": (8 - design.width / 2, -2.5, 6),
        "screws": "screw, Pico 3",
    }
    yield (
        "dice-floor",
        view(floor, 18, 20, "shell", "floor", "Pico", "tilt switch", "feet", more=more),
    )


def tray() -> Pictures:
    webcam, design = assembly("tray-webcam"), DESIGNS["tray-webcam"]
    more = {"lug": (-design.reach - 6, design.mast_y, design.wall + 4), "bolts": "bolt, at 170"}
    arm = webcam.without("webcam", "bolt, camera")
    yield "tray-arm", view(arm, 50, 20, "tray", "felt", "mast", "boom", more=more, size=420)
    yield (
        "tray",
        row(
            view(webcam, 50, 20, "boom", "webcam", "mast", size=400),
            view(assembly("tray-pi-camera"), 50, -8, "bracket", "Pi camera", size=400),
        ),
    )


def family() -> Pictures:
    console = assembly("console-hat").without("table screw", *(f"{name} cable" for name in NOTCHES))
    pod, case = assembly("pod"), assembly("dice")
    yield (
        "family",
        row(
            view(console, 24, 36, size=400),
            view(pod, 35, 28, size=210),
            view(case, -20, 40, size=320),
        ),
    )


def every() -> Pictures:
    for group in (family, basic, full_size, bar, hat, dice, tray):
        yield from group()
