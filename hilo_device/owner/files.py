"""Makes the files that an owner takes away. A table runs this as a process of its own."""

import json
import logging
import os
import pickle
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import closing
from enum import IntEnum
from pathlib import Path
from typing import IO, BinaryIO, NamedTuple

from hilo_device.errors import HiloError
from hilo_device.hal import parcel
from hilo_device.owner.tools import FileKind
from hilo_device.settings.model import Settings
from hilo_device.storage.snapshot import Unsaved

log = logging.getLogger(__name__)


class Order(NamedTuple):
    data: Path
    kinds: tuple[FileKind, ...]  # with none, the games are only checked
    settings: Settings  # those in force
    unsaved: Unsaved | None = None


class Made(IntEnum):
    """The process's exit status."""

    WHOLE = 0
    FAILED = 1
    IN_PART = 3  # games are missing or cut short
    NOT_TAKEN = 4  # the reader went away


def make(order: Order, out: IO[bytes]) -> Made:
    """Write the files as one parcel, from one reading of the games."""
    try:
        with parcel.packing(out, len(order.kinds)) as files:
            return _write(order, dict(zip(order.kinds, files, strict=True)))
    except BrokenPipeError:
        return Made.NOT_TAKEN
    except HiloError as error:
        log.warning("The owner's files were not made: %s", error)
        return Made.FAILED


def _write(order: Order, files: dict[FileKind, BinaryIO]) -> Made:
    # Imported here, as the table itself needs only `Order` and `Made`.
    from hilo_device.app.stored_records import records_of
    from hilo_device.records.format import Record
    from hilo_device.records.replay import stats_of
    from hilo_device.records.spreadsheet import write_csv
    from hilo_device.settings.writing import for_backup
    from hilo_device.storage.backup import backing_up
    from hilo_device.storage.reading import decoded
    from hilo_device.storage.snapshot import Snapshot

    snapshot, cut_short = Snapshot(order.data, order.unsaved), set[object]()

    if backup := files.get(FileKind.BACKUP):
        games = backing_up(snapshot, for_backup(order.settings), backup)
    else:
        games = snapshot.games()

    def records() -> Iterator[tuple[int, Record]]:
        for number, entries in games:
            if files.keys() <= {FileKind.BACKUP}:
                continue  # replaying is most of the work, and a backup needs none
            game, whole = decoded(number, entries)
            if not whole:
                cut_short.add(number)
            for _, record in records_of([game] if game.moves else [], cut_short.add):
                if lines := files.get(FileKind.RECORDS):
                    lines.write(f"{json.dumps(record)}\n".encode())
                yield number, record

    with closing(games):
        if fairness := files.get(FileKind.FAIRNESS):  # it is always asked for alone
            dice = (record for _, record in records() if record["game"] == "dice")
            fairness.write(json.dumps(stats_of(dice)["dice"]["faces"]).encode())
        elif rows := files.get(FileKind.CSV):
            write_csv(records(), rows)
        else:
            deque(records(), maxlen=0)
    return Made.IN_PART if cut_short or snapshot.losses else Made.WHOLE


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(19)
    # The order is from the table that started this process. A closed pipe cannot be flushed.
    os._exit(make(pickle.load(sys.stdin.buffer), sys.stdout.buffer))
