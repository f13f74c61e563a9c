"""What a game adds to the `hilo` command. It exports this as `COMMANDS` from its `cli.py`."""

import argparse
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from hilo_device import registry


class Subcommand(NamedTuple):
    summary: str  # its line in `hilo --help`
    description: str  # the text of its own --help
    configure: Callable[[argparse.ArgumentParser], None]
    run: Callable[[argparse.Namespace], int]  # returns the exit status


@dataclass(frozen=True, kw_only=True)
class GameCommands:
    subcommands: Mapping[str, Subcommand] = field(default_factory=dict)
    game_text: Callable[[Any], str] | None = None  # `hilo replay`'s report on the rules' game
    stats_text: Callable[[dict[str, Any]], str] | None = None  # `hilo stats`'s, on its totals


def commands_of(kind: str) -> GameCommands:
    commands: GameCommands = (
        registry.load(kind, "cli") if registry.has(kind, "cli") else GameCommands()
    )
    return commands


def subcommands() -> dict[str, Subcommand]:
    """Every game's own subcommands, with the newest game's first."""
    return {
        name: command
        for kind in reversed(registry.KINDS)
        for name, command in commands_of(kind).subcommands.items()
    }


def plain_report(kind: str, values: Mapping[str, object]) -> str:
    """A line for each value, for a game that prints no report of its own."""
    lines = (f"{key}: {json.dumps(value, ensure_ascii=False)}" for key, value in values.items())
    return "\n  ".join([kind, *lines])
