"""Writing a backup: a ZIP file that is made as a stream, a game at a time.

Only a database that is damaged or of format 1 needs a temporary file.
"""

import time
from collections.abc import Generator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo, is_zipfile
from zlib import crc32

from hilo_device import durable
from hilo_device.engine.moves import Restored
from hilo_device.engine.play import log_of
from hilo_device.errors import HiloError
from hilo_device.storage import database
from hilo_device.storage.codec import Entry, encode, to_json
from hilo_device.storage.faults import Loss, losses_text
from hilo_device.storage.folder import SCRATCH_PREFIX
from hilo_device.storage.last_game import replay
from hilo_device.storage.snapshot import Snapshot

LOG, SETTINGS = "hilo.backup", "hilo.toml"  # the files in it
MOVES_IN_A_LINE = 500


class Backup(NamedTuple):
    games: int
    losses: list[Loss]  # what damage to the database had cost before the backup was made
    settings: str | None

    @property
    def games_text(self) -> str:
        return "1 game" if self.games == 1 else f"{self.games} games"


def backing_up(
    snapshot: Snapshot, settings: str | None, out: IO[bytes]
) -> Generator[tuple[int, list[Entry]], None, None]:
    """Write a backup to `out`, and yield each game as it is written.

    The caller can make other files from the same reading, and must take every game to complete the
    backup. An unfinished game's secrets are drawn again at random, so that the backup cannot reveal
    them.
    """
    with ZipFile(out, "w") as archive:
        if settings is not None:
            archive.writestr(_member(SETTINGS), settings)  # a copy for people to read
        with archive.open(_member(LOG), "w", force_zip64=True) as log:
            checksum = games = 0

            def write(value: object) -> None:
                nonlocal checksum
                line = f"{to_json(value)}\n".encode()
                checksum = crc32(line, checksum)
                log.write(line)

            write({"format": database.FORMAT, "settings": settings})
            for games, entries in snapshot.games():
                safe = entries if entries[-1].closes else _without_secrets(entries)
                for start in range(0, len(safe), MOVES_IN_A_LINE):
                    write([games, start + 1, safe[start : start + MOVES_IN_A_LINE]])
                yield games, entries
            losses = {database.LOSSES: losses_text(snapshot.losses)} if snapshot.losses else {}
            write({"notes": snapshot.notes | losses})
            write({"checksum": checksum})


def _member(name: str) -> ZipInfo:
    # ZIP has no dates before 1980.
    member = ZipInfo(name, max(time.localtime()[:6], (1980, 1, 1, 0, 0, 0)))
    member.compress_type = ZIP_DEFLATED
    return member


def write_backup(folder: Path, target: Path, settings: str | None = None) -> Backup:
    """Back up a data folder, even during play.

    A power cut leaves the old `target` or a whole new one.
    """
    snapshot = Snapshot(folder)
    try:
        if target.exists() and target.stat().st_size and not is_zipfile(target):
            raise HiloError(f"{target} exists, and is not a backup; choose another name")
        with TemporaryDirectory(prefix=SCRATCH_PREFIX, dir=target.parent) as scratch:
            draft = Path(scratch, "backup.zip")
            draft.touch(durable.PRIVATE_FILE)
            with draft.open("wb") as out:
                games = sum(1 for _ in backing_up(snapshot, settings, out))
            durable.sync(draft)
            durable.rename(draft, target)
    except OSError as error:
        raise HiloError(f"cannot back up {folder} to {target}: {error.strerror}") from error
    return Backup(games, snapshot.losses, settings)


def _without_secrets(entries: Sequence[Entry]) -> list[Entry]:
    """An unfinished game with its secrets drawn again, so that a backup gives none away."""
    moves, play = replay(entries)
    if play is None:
        return []
    fresh = list(entries[: len(moves)])  # drop what cannot be replayed, as it might hold a secret
    for at, move in log_of(play.kind).replace_secrets(moves).items():
        fresh[at] = encode(move, fresh[at].date, fresh[at].date_is_true)
    if len(replay(fresh)[0]) < len(moves):
        raise HiloError("the hidden card could not be taken out of the game in play")
    if not (log_of(play.kind).records_after_restore or play.game.over or play.retried):
        fresh.append(encode(Restored(), fresh[-1].date, fresh[-1].date_is_true))
    return fresh
