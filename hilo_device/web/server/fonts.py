"""The TV's fonts for the phones' page, each cut down to one language's letters when first used."""

import asyncio
import string
import subprocess
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from pathlib import Path

from tornado.web import HTTPError

from hilo_device.web.page_words import PHONE_WORDS
from hilo_device.web.server.files import words_module
from hilo_device.web.server.guard import Guarded
from hilo_device.words import languages

FACES = {
    "plain": ("Fira Sans Condensed", 500),
    "bold": ("Fira Sans Condensed", 700),
    "slab": ("Roboto Slab", 800),
}
# For names and figures. Any other letter in a name is drawn in the phone's own font.
ALWAYS = string.printable + "…\N{EN DASH}\N{MINUS SIGN}" + "".join(map(chr, range(0xC0, 0x100)))
PATIENCE = 120  # seconds
# The image comes with every font, as a Zero 2 W would take seconds and much of its memory for each.
READY_MADE = Path("/usr/local/share/hilo/fonts")

_one_at_a_time = ThreadPoolExecutor(1)  # each needs about 40 MB while it runs


@cache
def _font(face: str, code: str) -> Future[bytes]:
    family, weight = FACES[face]
    command = [sys.executable, "-m", "hilo_device.web.font_subset", family, str(weight)]
    words = words_module(PHONE_WORDS, code).partition("WORDS =")[2]
    letters = "".join(set(ALWAYS + words + words.upper())).encode()
    return _one_at_a_time.submit(subprocess.check_output, command, input=letters, timeout=PATIENCE)


def write_all(folder: Path) -> None:
    """Make what `READY_MADE` holds."""
    folder.mkdir(parents=True)
    for code in languages():
        for face in FACES:
            (folder / f"{code}-{face}.woff").write_bytes(_font(face, code).result())


class Font(Guarded):
    """The page shows at once in the phone's own fonts, and changes to these as they come."""

    async def get(self, code: str, face: str) -> None:
        if face not in FACES or code not in languages():
            raise HTTPError(404)
        self.set_header("Content-Type", "font/woff")
        if (file := READY_MADE / f"{code}-{face}.woff").exists():
            self.write(file.read_bytes())
        else:
            self.write(await asyncio.wrap_future(_font(face, code)))
