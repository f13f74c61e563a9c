"""Writes the manifest with which Raspberry Pi Imager offers its customisation for our image.

Usage: imager_manifest.py IMAGE.img.zip [URL]    where URL is the folder it is published in
"""

import hashlib
import json
import sys
from datetime import date
from pathlib import Path
from zipfile import ZipFile

# Imager's own tags. It counts a Zero 2 W as a Pi 3.
BOARDS = {
    "Raspberry Pi Zero 2 W": "pi3-64bit",
    "Raspberry Pi 3": "pi3-64bit",
    "Raspberry Pi 4 or 400": "pi4-64bit",
}


def write_manifest(zipped: Path, published_in: str = "") -> Path:
    """With no URL, the manifest points to the file where it is."""
    name = zipped.name.removesuffix(".img.zip")
    with ZipFile(zipped) as archive:
        (image,) = archive.infolist()
        digest = hashlib.sha256()
        with archive.open(image) as file:
            while block := file.read(2**20):
                digest.update(block)
    system = {
        "name": f"Hi-Lo Table {name.removeprefix('hilo-table-')}",
        "description": "Card and dice games for a bar table",
        "icon": "",
        "url": f"{published_in}/{zipped.name}" if published_in else zipped.resolve().as_uri(),
        "extract_size": image.file_size,
        "extract_sha256": digest.hexdigest(),
        "image_download_size": zipped.stat().st_size,
        "release_date": date(*image.date_time[:3]).isoformat(),
        "init_format": "rpi-preseed",
        "devices": sorted({*BOARDS.values()}),
    }
    devices = [
        {"name": board, "description": "", "icon": "", "tags": [tag]}
        for board, tag in BOARDS.items()
    ]
    manifest = zipped.with_name(f"{name}.rpi-imager-manifest")
    manifest.write_text(json.dumps({"imager": {"devices": devices}, "os_list": [system]}, indent=2))
    return manifest


if __name__ == "__main__":
    print(write_manifest(Path(sys.argv[1]), *sys.argv[2:]))
