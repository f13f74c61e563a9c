"""Takes `hilo run` past the question of its first start."""

from contextlib import closing
from pathlib import Path

from hilo_device.storage.codec import as_text
from hilo_device.storage.journal import Journal
from hilo_device.table.notes import Notes


def at_home(data: Path) -> Path:
    """Make this the data folder of a table that has answered "At home"."""
    with closing(Journal(data)) as journal:
        journal.write([], as_text(Notes(place="home").changes_since(Notes())))
    return data
