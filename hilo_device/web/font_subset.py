"""Cuts a font down to some letters, for the phones' page. It writes WOFF to standard output.

The server runs this as a program of its own, so that fontTools' memory is given back afterwards.
"""

import sys

import fontpkg  # type: ignore[import-untyped]
from fontTools import subset  # type: ignore[import-untyped]
from fontTools.ttLib import TTFont  # type: ignore[import-untyped]
from fontTools.varLib.instancer import instantiateVariableFont  # type: ignore[import-untyped]


def main(family: str, weight: int, letters: str) -> None:
    font = TTFont(fontpkg.path(family, weight), recalcTimestamp=False)
    # The licences ask that each copy keeps their notice, which is among the font's names.
    options = subset.Options(hinting=False, layout_features=["lnum"], name_IDs=[0, 1, 2, 13, 14])
    subsetter = subset.Subsetter(options)
    subsetter.populate(text=letters)
    subsetter.subset(font)
    if "fvar" in font:
        instantiateVariableFont(font, {"wght": weight}, inplace=True)
    font.flavor = "woff"
    font.save(sys.stdout.buffer)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), sys.stdin.buffer.read().decode())
