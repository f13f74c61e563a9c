"""The file that keeps a long game's play, so that resuming need not replay all its moves.

The moves alone are the truth. The file is ignored unless it is sound, was written by this same
code, and was made from exactly the moves that are stored. Only the running table reads it.
"""

import io
import pickle
from pathlib import Path
from zlib import crc32

from hilo_device import durable
from hilo_device.storage import database
from hilo_device.storage.database import Connection
from hilo_device.storage.last_game import Replayed
from hilo_device.storage.stamp import CODE_STAMP


def save(path: Path, replayed: Replayed) -> None:
    assert replayed.play
    # Oldest first, or pickle would recurse once for each move that undo can reach.
    plays = list(replayed.play.history())[::-1]
    body = pickle.dumps((replayed.step, replayed.digest, plays))
    durable.write(path, _checksum(body) + body)


def load(path: Path, connection: Connection, game: int) -> Replayed:
    """As much of this game as the file can be trusted for, which may be none."""
    try:
        data = path.read_bytes()
        if data[:4] != _checksum(body := data[4:]):
            return Replayed(game)
        step, digest, plays = _ValuesOnly(io.BytesIO(body)).load()
    except Exception:  # pickle can raise anything, and the moves are always enough
        return Replayed(game)
    stored = 0
    for rows in database.game_rows(connection, game, 0, step):
        stored = database.digest(rows, stored)
    return Replayed(game, step, digest, plays[-1]) if stored == digest else Replayed(game)


def _checksum(body: bytes) -> bytes:
    return crc32(body, CODE_STAMP).to_bytes(4)


class _ValuesOnly(pickle.Unpickler):
    """Makes only the classes that a play may hold, so that the file cannot name code to run."""

    def find_class(self, module: str, name: str) -> type:
        if module == "fractions" or module.startswith(
            ("hilo_device.engine.", "hilo_device.games.")
        ):
            found = super().find_class(module, name)
            if isinstance(found, type) and found.__module__ == module:
                return found
        raise pickle.UnpicklingError(f"a play cannot hold {module}.{name}")
