"""The subcommands of `hilo`.

Each subcommand is a module with `configure(parser)` and `run(args) -> int`, whose docstring is
its help. Only the one asked for is imported, so the table starts without loading the others.
Games add subcommands of their own: see `game_commands.py`.
"""

import argparse
import gc
import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType
from typing import TypeAlias

from hilo_device import __version__
from hilo_device.cli import INTERRUPTED
from hilo_device.cli.collector import kept_for_good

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
    "simulate": "play many seeded games to see what a rule or strategy does",
}
# `hilo dice ...` is about dice readers, which are the table's hardware and belong to no game.
READER_COMMANDS = {
    "watch": "print each roll that a reader accepts",
    "photo": "read the dice in photographs",
}

_AS_WRITTEN = argparse.RawDescriptionHelpFormatter
_Subparsers: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def run(words: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="hilo",
        description="Hi-Lo Table: card and dice games for a bar table.",
        epilog="Start with `hilo sim`. `hilo COMMAND --help` explains a command.",
    )
    parser.add_argument("--version", action="version", version=f"hilo {__version__}")
    try:
        with _exit_at_ctrl_c():
            _add_all_commands(parser, words)
        args = parser.parse_args(words)
        status: int = args.run(args)
    finally:
        gc.unfreeze()
    return status


@contextmanager
def _exit_at_ctrl_c() -> Iterator[None]:
    """Exit at once on Ctrl-C, rather than raise KeyboardInterrupt.

    Code that is being imported may swallow the exception or print a traceback. No command has
    started yet, so there is nothing to clean up.
    """
    in_main = threading.current_thread() is threading.main_thread()
    ours = in_main and signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if ours:
        signal.signal(signal.SIGINT, lambda *_: os._exit(INTERRUPTED))
    try:
        yield
    finally:
        if ours:
            signal.signal(signal.SIGINT, signal.default_int_handler)


def _add_all_commands(parser: argparse.ArgumentParser, words: list[str]) -> None:
    choices = _subparsers(parser)
    if words and words[0] in COMMANDS:  # no list will be printed, and making one loads the games
        _add_command(choices, words[0], COMMANDS[words[0]], words)
        return
    for name, summary in COMMANDS.items():
        if name == "simulate":  # the games' commands are listed before it
            _add_game_commands(choices)
        _add_command(choices, name, summary, words)


def _subparsers(parser: argparse.ArgumentParser) -> _Subparsers:
    def show_help(_: argparse.Namespace) -> int:
        parser.print_help()
        return 0

    parser.set_defaults(run=show_help)
    return parser.add_subparsers(title="commands", metavar="COMMAND")


def _add_command(choices: _Subparsers, name: str, summary: str, words: list[str]) -> None:
    parser = choices.add_parser(name, help=summary, formatter_class=_AS_WRITTEN)
    if words[:1] != [name]:
        return
    if name == "dice":
        inner = _subparsers(parser)
        for inner_name, inner_summary in READER_COMMANDS.items():
            _add_command(inner, inner_name, inner_summary, words[1:])
    else:
        module = _load(name)
        parser.description = module.__doc__
        module.configure(parser)
        parser.set_defaults(run=module.run)


def _add_game_commands(choices: _Subparsers) -> None:
    from hilo_device.cli.game_commands import subcommands

    for name, command in subcommands().items():
        parser = choices.add_parser(
            name, help=command.summary, description=command.description, formatter_class=_AS_WRITTEN
        )
        command.configure(parser)
        parser.set_defaults(run=command.run)


def _load(name: str) -> ModuleType:
    with kept_for_good():
        return import_module(f"{__package__}.{name}")
