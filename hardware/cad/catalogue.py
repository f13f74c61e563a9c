"""Every design that the kit ships, and what is known of each."""

from functools import cache

from hardware import manual
from hardware.cad import checks, spill
from hardware.cad.assembly import Assembly
from hardware.cad.bought import OLED_130, PI_3, PI_4, PI_5
from hardware.cad.console import Console
from hardware.cad.dice import DiceCase
from hardware.cad.hat_console import GUARDED, HatConsole
from hardware.cad.pod import PRIVATE_BEYOND, Pod
from hardware.cad.tray import Tray
from hilo_device.settings.model import BAR, BASIC

FULL_SIZE = {"pi3": PI_3, "pi4": PI_4, "pi5": PI_5}
DESIGNS = {
    "console-basic": Console(BASIC),
    "console-bar": Console(BAR),
    "console-basic-1.3in": Console(BASIC, OLED_130),
    "console-bar-1.3in": Console(BAR, OLED_130),
    **{f"console-{name}": Console(BASIC).around(pi) for name, pi in FULL_SIZE.items()},
    **{
        f"console-{name}-1.3in": Console(BASIC, OLED_130).around(pi)
        for name, pi in FULL_SIZE.items()
    },
    "console-hat": HatConsole(),
    "pod": Pod(),
    "dice": DiceCase(),
    "tray-webcam": Tray("webcam"),
    "tray-pi-camera": Tray("pi"),
}
PETG = 1.27e-3  # grams a cubic millimetre


@cache
def assembly(name: str) -> Assembly:
    return DESIGNS[name].assembly(name)


@cache
def pod_angles() -> dict[str, float]:
    return DESIGNS["pod"].widest_view(assembly("pod")["body"].solid)


def faults(name: str) -> list[str]:
    design, found = DESIGNS[name], checks.faults(assembly(name))
    if isinstance(design, Console):
        found += checks.breathes(assembly(name), design.vent_wall(), design.pi.watts)
    if isinstance(design, HatConsole):
        found += [
            *spill.pour(assembly(name)).faults,
            *checks.out_of_reach(assembly(name), *GUARDED),
        ]
    if isinstance(design, Tray):
        found += design.view_faults(assembly(name))
    if isinstance(design, Pod) and (widest := pod_angles()["anywhere"]) > PRIVATE_BEYOND:
        found.append(f"the card shows {widest:.0f}° off the hood's axis")
    return found


def grams(name: str) -> float:
    return PETG * sum(part.solid.volume() for part in assembly(name).of("printed"))


def blocks() -> dict[str, str]:
    usual = ("console-basic", "console-bar", "console-pi4", "console-hat", "pod", "dice")
    prints = [(f"`{name}`", f"{grams(name):.0f}") for name in (*usual, "tray-webcam")]
    return {"prints": manual.table(("Folder", "Grams of PETG, if solid"), prints)}
