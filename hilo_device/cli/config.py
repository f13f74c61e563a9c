"""Check a settings file and print the settings in force, or print a template to edit.

  hilo config --template > hilo.toml
  hilo config hilo.toml

With no FILE, hilo.toml is looked for in this folder, ~/.config/hilo, /boot/firmware,
/boot and /etc/hilo. The name may be in any letter case, or be hilo.toml.txt; the newer is read.
A mistake is reported with its line, and the exit status is 2.

The file may be UTF-8, or UTF-16 with a byte-order mark. Anything else is read as Windows-1252,
with a warning. Curly quotes, keys in any letter case and a number left in quotes are accepted.
"""

import argparse
import json
from pathlib import Path

from hilo_device.cli.output import complain
from hilo_device.errors import HiloError
from hilo_device.schema import clipped
from hilo_device.settings import writing
from hilo_device.settings.loading import NAME, find_settings, load_settings, overlooked_files
from hilo_device.settings.model import headings


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="- is standard input")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print JSON rather than TOML")
    form.add_argument("--template", action="store_true", help="print a commented hilo.toml")


def run(args: argparse.Namespace) -> int:
    if args.template:
        if args.file:
            raise HiloError(f"--template only prints; try: hilo config --template > {args.file}")
        print(writing.template(), end="")
        return 0
    file = find_settings(args.file)
    settings = load_settings(file)
    for advice in overlooked_files(args.file):
        complain(advice)
    for heading in headings():
        for warning in settings.section(heading).warnings():
            complain(warning)
    if args.json:
        print(json.dumps(writing.as_json(settings), indent=2))
    else:
        source = f"From {clipped(str(file), 200)}" if file else f"No {NAME} found: the defaults"
        print(f"# {source}\n{writing.as_toml(settings)}", end="")
    return 0
