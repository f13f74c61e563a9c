"""The subcommands of `hilo`.

Each subcommand is a module with `configure(parser)` and `run(args) -> int`, whose docstring is
its help. Only the one asked for is imported, so the table starts without paying for the others.
"""

import argparse
import gc
import os
import signal
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType

from hilo_device import __version__
from hilo_device.cli import INTERRUPTED

COMMANDS = {
    "run": "play on the table's real hardware",
    "sim": "play in a window, in the terminal, or from a script",
    "serve": "serve the phones' page for a table that is running",
    "mqtt": "talk to the MQTT broker for a running table",
    "doctor": "check each part of a table, and say how to fix it",
    "config": "print the settings in force, or a template to edit",
    "wiring": "print the 40-pin header for the settings in force",
    "dice": "watch a dice reader, or read photographs of dice",
    "export": "print the stored games as records or CSV",
    "backup": "save the games and the settings in one file",
    "restore": "bring back the games and the settings from a backup",
    "stats": "sum up the stored games, and test the dice for fairness",
    "replay": "play game records through the rules",
    "odds": "print the payout, chance and edge of each bet",
    "advise": "print the best Hi-Lo guesses for the cards left",
    "simulate": "play many seeded games to see what a rule or strategy does",
}
DICE_COMMANDS = {
    "watch": "print each roll that a reader accepts",
    "photo": "read the dice in photographs",
}


def run(words: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="hilo",
        description="Hi-Lo Table: a card game and a dice game for a bar table.",
        epilog="Start with `hilo sim`. `hilo COMMAND --help` explains a command.",
    )
    parser.add_argument("--version", action="version", version=f"hilo {__version__}")
    try:
        with _exit_at_ctrl_c():
            _add_commands(parser, COMMANDS, words)
        args = parser.parse_args(words)
        status: int = args.run(args)
    finally:
        gc.unfreeze()
    return status


@contextmanager
def _exit_at_ctrl_c() -> Iterator[None]:
    """An import may swallow KeyboardInterrupt, or print it. There is nothing to clean up yet."""
    in_main = threading.current_thread() is threading.main_thread()
    ours = in_main and signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if ours:
        signal.signal(signal.SIGINT, lambda *_: os._exit(INTERRUPTED))
    try:
        yield
    finally:
        if ours:
            signal.signal(signal.SIGINT, signal.default_int_handler)


def _add_commands(
    parser: argparse.ArgumentParser, commands: Mapping[str, str], words: list[str]
) -> None:
    def show_help(_: argparse.Namespace) -> int:
        parser.print_help()
        return 0

    parser.set_defaults(run=show_help)
    choices = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, summary in commands.items():
        command = choices.add_parser(
            name, help=summary, formatter_class=argparse.RawDescriptionHelpFormatter
        )
        if words[:1] != [name]:
            continue
        if name == "dice":
            _add_commands(command, DICE_COMMANDS, words[1:])
        else:
            module = _load(name)
            command.description = module.__doc__
            module.configure(command)
            command.set_defaults(run=module.run)


def _load(name: str) -> ModuleType:
    """Modules last for ever, so searching them for garbage only slows the start, and play too."""
    gc.disable()
    try:
        return import_module(f"{__package__}.{name}")
    finally:
        gc.freeze()
        gc.enable()
