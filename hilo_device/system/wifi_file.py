"""Reads the owner's wpa_supplicant.conf, and mends what editors do to it, such as curly quotes."""

import re
from pathlib import Path
from typing import NamedTuple

from hilo_device.schema import Mistake, checks
from hilo_device.textfile import TextError, read_text_and_guess

NAME = "wpa_supplicant.conf"
NEAR_NAMES = "wpa*supplicant*"
MAX_SIZE = 2**16

_QUOTES = "\"'\u201c\u201d\u201e\u00ab\u00bb\u2018\u2019\u201a"
_SETTING = re.compile(r"(\w+)\s*=\s*(.*)")
_QUOTED = re.compile(rf"[{_QUOTES}](.*?)[{_QUOTES}]\s*(?:#[^{_QUOTES}]*)?")


class WifiFile(NamedTuple):
    text: str  # the mended file, with its line numbers unchanged
    name: str  # of its first network
    country: str
    encoding_guessed: bool


def read_wifi_file(file: Path) -> WifiFile:
    """Raises `TextError`, with a cause that never holds the password."""
    text, guess = read_text_and_guess(file, MAX_SIZE)
    lines, name, country, open_blocks = [], "", "", 0
    for number, line in enumerate(text.split("\n"), 1):
        line = line.strip().strip("\u200b\x1a")
        if setting := _SETTING.fullmatch(line):
            key = setting[1].lower()
            try:
                value = _tidy(key, setting[2])
            except Mistake as mistake:
                raise TextError(file.name, f"line {number}: {key} {mistake}") from None
            line = f"{key}={value}" if value else ""
            name = name or (value.strip('"') if key == "ssid" else "")
            country = value if key == "country" else country
            open_blocks += value == "{"
        elif line.partition("#")[0].strip() == "}":
            open_blocks -= 1
        elif line and not line.startswith("#") and "blob-base64-" not in text:
            raise TextError(
                file.name, f"line {number}: write name=value, or start a comment with #"
            )
        lines.append(line)
    if not (name and "network={" in lines):
        raise TextError(file.name, 'there is no network={ with an ssid="..." line under it')
    if open_blocks:
        raise TextError(file.name, "each network={ needs one } on a line of its own")
    return WifiFile("\n".join([*lines, ""]), name, country, guess is not None)


def _tidy(key: str, value: str) -> str:
    quoted = _QUOTED.fullmatch(value)
    bare = quoted[1] if quoted else re.sub(r"\s+#.*", "", value)
    if not quoted and value[:1] in (*_QUOTES,):
        raise Mistake("lacks a quote mark")
    if key == "country":
        return checks.country(bare)
    if key == "psk":
        if len(checks.wifi_password(bare)) == 64:
            return bare
        if not bare:
            raise Mistake("is empty; for an open network, write key_mgmt=NONE in its place")
    elif key == "ssid" and (quoted or not re.fullmatch(r'([0-9a-fA-F]{2})+|P".*"', bare)):
        checks.wifi_name(bare)
    elif not quoted:
        return bare
    return f'"{bare}"'
