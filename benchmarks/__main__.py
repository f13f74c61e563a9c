"""Measure speed and memory beside the usual way. docs/developers/performance.md says how."""

import argparse
import json
import os
import platform
import sys
import tempfile
import warnings
from dataclasses import replace
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

from benchmarks import no_pi
from benchmarks.figures import Figure, table, with_report
from benchmarks.setting import Setting
from benchmarks.wires import open_buses
from hilo_device import __version__
from hilo_device.app.parts import open_parts
from hilo_device.errors import HiloError
from hilo_device.hal.clock import SystemClock
from hilo_device.hal.oled.controllers import NOTHING
from hilo_device.settings.loading import load_settings
from hilo_device.settings.model import BASIC

PARTS = (
    "latency",
    "process",
    "history",
    "full_store",
    "exports",
    "tv",
    "phones",
    "downloads",
    "browser",
)
PACKAGES = ("gpiozero", "luma.oled", "pillow", "pygame-ce", "tornado")
ROOT = Path(__file__).parent.parent
BUILD, PAGE = ROOT / "build", ROOT / "docs/developers/performance.md"


def main() -> None:
    args = _arguments()
    # Stock luma calls something that Pillow warns of; and pygame greets on import.
    warnings.filterwarnings("ignore", category=DeprecationWarning)
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    BUILD.mkdir(exist_ok=True)
    machine, figures = _machine(args.real), []
    with tempfile.TemporaryDirectory(dir=BUILD, prefix="bench-") as folder:
        scratch = Path(folder)
        if args.real:
            setting = _real_setting(scratch)
        else:
            setting = Setting(scratch, BASIC.display, no_pi.make_devices(scratch / "dev"))
        for part in args.only or PARTS:
            print(f"Measuring: {part}", file=sys.stderr)
            figures += import_module(f"benchmarks.{part}").measure(setting)
    report = _report(machine, figures)
    print(report)
    results = {"machine": machine, "figures": [figure.as_json() for figure in figures]}
    args.json.write_text(json.dumps(results, indent=2) + "\n")
    print(f"Wrote {args.json}", file=sys.stderr)
    if args.docs:
        PAGE.write_text(with_report(PAGE.read_text("utf-8"), report), "utf-8")


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--real", action="store_true", help="use this Pi's own pins and display")
    parser.add_argument("--json", type=Path, default=BUILD / "bench.json", metavar="FILE")
    scope = parser.add_mutually_exclusive_group()
    scope.add_argument("--only", nargs="+", choices=PARTS, help="measure just these parts")
    scope.add_argument("--docs", action="store_true", help="rewrite the table in the manual")
    args = parser.parse_args()
    if sys.platform != "linux":
        parser.error("the benchmark needs Linux, as `hilo run` does")
    if args.json != BUILD / "bench.json" and not args.json.parent.is_dir():
        parser.error(f"there is no folder {args.json.parent}")
    return args


def _real_setting(scratch: Path) -> Setting:
    """The display that hilo.toml describes, once it has answered."""
    panel = load_settings().display
    # This refuses, with advice, if there is no header or a table is running on it.
    open_parts(replace(BASIC, display=panel), SystemClock(), lambda _: None).close()
    try:
        with open_buses(panel, None) as bus:
            bus.ours.command(NOTHING)
    except OSError as error:
        raise HiloError(f"The display does not answer: {error}. Try `hilo doctor`.") from error
    return Setting(scratch, panel, None)


def _machine(real: bool) -> dict[str, object]:
    facts = {}
    for line in Path("/proc/cpuinfo").read_text().splitlines():
        name, _, value = line.partition(":")
        facts[name.strip()] = value.strip()
    model = facts.get("Model") or facts.get("model name") or "unknown"  # a Pi has the first
    return {
        "computer": f"{model}, {platform.machine()}, {os.cpu_count()} cores",
        "load": round(os.getloadavg()[0], 1),
        "real_buses": real,
        "versions": {
            "Python": platform.python_version(),
            "hilo-table": __version__,
            **{name: version(name) for name in PACKAGES},
        },
    }


def _report(machine: dict, figures: list[Figure]) -> str:
    versions = ", ".join(f"{name} {number}" for name, number in machine["versions"].items())
    modelled = "the baseline's debounce" + (
        "" if machine["real_buses"] else ", and time on the wire"
    )
    return (
        f"{machine['computer']}; load {machine['load']} at the start; "
        f"{'real' if machine['real_buses'] else 'mock'} buses.\n{versions}.\n\n"
        f"{table(figures)}\n\n† Modelled in part: {modelled}."
    )


if __name__ == "__main__":
    try:
        main()
    except HiloError as error:
        sys.exit(f"bench: {error}")
