"""Statistics over many records."""

from collections.abc import Iterable
from typing import Any

from hilo_device.records.format import Record, formats
from hilo_device.records.replay import steps


def stats_of(records: Iterable[Record]) -> dict[str, Any]:
    """What `hilo stats --json` prints."""
    totals = {name: game_format.new_totals() for name, game_format in formats().items()}
    for record in records:
        totals[record["game"]].add(steps(record))
    summaries = {name: each.summary() for name, each in totals.items()}
    return {"games": sum(summary["games"] for summary in summaries.values()), **summaries}
