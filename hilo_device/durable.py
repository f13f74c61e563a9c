"""Changes files in ways that survive a power cut."""

import os
import sys
from pathlib import Path

PRIVATE_FILE = 0o600
PRIVATE_FOLDER = 0o700


def sync(path: Path) -> None:
    """Wait until a file's contents, or a folder's list of names, is on the disk."""
    if sys.platform == "win32" and path.is_dir():
        return
    descriptor = os.open(path, os.O_RDWR if sys.platform == "win32" else os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def make_folder(folder: Path) -> None:
    missing = [path for path in (folder, *folder.parents) if not path.exists()]
    folder.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
    for path in missing:
        sync(path.parent)


def rename(source: Path, target: Path) -> None:
    source.replace(target)
    sync(target.parent)


def write(path: Path, data: bytes) -> None:
    """Replace a file. After a power cut it holds the old contents or the new, never a mixture."""
    draft = path.with_name(f"{path.name}.draft")
    draft.touch(PRIVATE_FILE)
    draft.write_bytes(data)
    sync(draft)
    rename(draft, path)
