"""The tables that the docs take from the sources, and a check that they are up to date.

A page marks the place for a short one with <!-- hardware: NAME --> and <!-- end -->. The long ones
are CSV files in hardware/tables, which the pages link to.
"""

import csv
import hashlib
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from PIL import Image

from hardware import parts
from hardware.pcb import board
from hardware.wiring import driver, harness, hat_leads, hat_limits, limits
from hardware.wiring.harness import Harness
from hilo_device.games.dice.spots import PAYTABLES, PLACES
from hilo_device.settings.model import BAR, BASIC

DOCS = Path(__file__).parent.parent / "docs"
PAGES = sorted(DOCS.glob("builders/*.md"))
PICTURES = DOCS / "pictures"
TABLES = Path(__file__).with_name("tables")
BLOCK = re.compile(r"(<!-- hardware: (\S+) -->\n).*?(<!-- end -->)", re.DOTALL)
STAMP, LABELS = "drawn from", "labels"  # notes kept inside each PNG
PARTS_LISTS = {
    "basic": "Basic build",
    "bar": "Bar build",
    "hat": "HAT build",
    "dice": "Electronic dice",
    "camera": "Dice tray and camera",
    "extras": "TV cable, USB adapter and power bank",
}

Rows = list[Sequence[object]]  # the first has the headings


def harnesses() -> list[Harness]:
    return [harness.table(BASIC), harness.table(BAR), harness.dice()]


def hat_harnesses() -> list[Harness]:
    return [hat_leads.button(), hat_leads.display(), hat_leads.pod()]


def table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [heads, ["---"] * len(heads), *rows]
    return "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)


def _parts(build: str) -> Rows:
    return [
        ("No.", "Part", "Specification", "US$, estimate", "Substitutes"),
        *((p.quantity, *p[:2], f"{p.cost:.2f}", p.substitutes) for p in parts.parts(build)),
        ("", "Total", "", f"{parts.total(build):.2f}", ""),
    ]


def _pins(wiring: Harness) -> Rows:
    wires = sorted((w for w in wiring.wires if w.start.part == wiring.board), key=lambda w: w.start)
    rows = [(w.start.pin, wiring.signal(w.start), w.colour, *w.end) for w in wires]
    return [("Pin", "Signal", "Wire", "To", "Terminal"), *rows]


def _sums(checks: list[limits.LimitCheck]) -> Rows:
    rows = [
        (
            s.what,
            s.working,
            f"{round(s.value, 1 if s.value < 100 else 0):g} {s.unit}",
            f"{s.limit:g} {s.unit}",
        )
        for s in checks
    ]
    return [("What", "Working", "Result", "Limit"), *rows]


def _csv(rows: Rows) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read Ω


def table_files() -> dict[Path, bytes]:
    tables = {
        **{f"parts-{build}": _parts(build) for build in parts.BUILDS},
        **{f"pins-{wiring.name}": _pins(wiring) for wiring in harnesses()},
        "sums-basic": _sums(limits.table(BASIC)),
        "sums-bar": _sums(limits.table(BAR)),
        "sums-hat": _sums(hat_limits.table()),
        "sums-pod-link": _sums(hat_limits.pod_link()),
        "sums-dice": _sums(limits.dice()),
    }
    return {TABLES / f"{name}.csv": _csv(rows) for name, rows in tables.items()}


def stale_table_files() -> list[str]:
    """A checkout on Windows may change the line ends."""
    return [
        file.name
        for file, wanted in table_files().items()
        if file.read_bytes().splitlines() != wanted.splitlines()
    ]


def blocks() -> dict[str, str]:
    """All that needs no CAD library."""
    costs = [
        (f"[{PARTS_LISTS[b]}](../../hardware/tables/parts-{b}.csv)", f"{parts.total(b):.0f}")
        for b in parts.BUILDS
    ]
    return {"costs": table(("Parts list", "US$, estimate"), costs)}


def filled(page: str, tables: Mapping[str, str]) -> str:
    def fill(found: re.Match[str]) -> str:
        opening, name, closing = found.groups()
        return f"{opening}\n{tables[name]}\n{closing}" if name in tables else found[0]

    return BLOCK.sub(fill, page)


def stale_pages(tables: Mapping[str, str]) -> list[str]:
    texts = {page.name: page.read_text(encoding="utf-8") for page in PAGES}
    return [name for name, text in texts.items() if filled(text, tables) != text]


def stamps() -> dict[str, str]:
    """A digest of what each picture shows. It is kept inside the PNG, as pixels vary by machine."""
    basic, bar, dice = harnesses()
    shown = {
        **dict.fromkeys(("wiring-basic", "header-basic"), basic),
        **dict.fromkeys(("wiring-bar", "wiring-bar-pod", "wiring-bar-lamps", "header-bar"), bar),
        **dict.fromkeys(("wiring-dice", "die"), dice),
        **dict(
            zip(
                ("wiring-hat-button", "wiring-hat-display", "wiring-hat-pod"),
                hat_harnesses(),
                strict=True,
            )
        ),
        **dict.fromkeys(("hat-schematic", "hat-top", "hat-bottom", "hat-copper"), board.digest()),
        "driver-board": (driver.header_pins(), driver.CUTS, driver.LINK, driver.BUZZER),
        "driver-copper": driver.CUTS,
        "printables": (PAYTABLES, PLACES),
    }
    return {name: hashlib.sha256(repr(it).encode()).hexdigest()[:16] for name, it in shown.items()}


def picture_file(name: str) -> Path:
    return PICTURES / f"kit-{name}.png"


def stale_pictures() -> list[str]:
    def stamp(name: str) -> str | None:
        with Image.open(picture_file(name)) as picture:
            return picture.info.get(STAMP)

    return [picture_file(name).name for name, wanted in stamps().items() if stamp(name) != wanted]
