"""TOML as people type it: curly quotes, odd spaces and any letter case. It remembers the lines."""

import json
import re
import tomllib
import unicodedata
from typing import Any

from hilo_device.schema import Key, clipped
from hilo_device.settings.errors import SettingsError

MAX_LINE = 2000  # characters
MAX_DEPTH = 4
WITH_PASSWORDS = ("wifi", "mqtt")  # no message quotes a line from these sections

# Word processors curl quotes as they are typed, so a string may open straight and close curly.
# A curly quote closes a string only before a comma, bracket, comment or the like, so that an
# apostrophe inside a name does not.
_DOUBLE, _SINGLE = '"\u201c\u201d\u201e\u00ab\u00bb', "'\u2018\u2019\u201a"
_END = rf"(?=[^\S\n]*(?:[,\]}}#=]|$)|[^\S\n]+[{_DOUBLE}{_SINGLE}])"
_TOKEN = re.compile(
    rf"""(?P<comment>\#.*)
      | (?P<long>\"\"\"[^"]*\"\"\"|'''[^']*''')
      | [{_DOUBLE}](?P<double>(?:\\.|[^"\\\n])*?)(?:"|[{_DOUBLE}]{_END})
      | [{_SINGLE}](?P<single>.*?)[{_SINGLE}]{_END}
      | (?P<bare>[^\#{_DOUBLE}{_SINGLE}]+|.+)""",
    re.VERBOSE | re.MULTILINE,
)
_UNSEEN = str.maketrans("", "", "\u200b\ufeff\x1a")
_STATEMENT = re.compile(r"\s*+(?:\[+(?P<section>[^],]*)]+\s*$|(?P<key>[^=]*)=)")


class Document:
    def __init__(self, text: str) -> None:
        for number, line in enumerate(text.split("\n"), 1):
            if len(line) > MAX_LINE:
                raise SettingsError(f"the line is over {MAX_LINE} characters", number)
        tidy, bare = _tidy(text)
        _check_depth(bare)
        self._lines = tidy.split("\n")
        try:
            self.tree: dict[str, Any] = tomllib.loads(tidy + "\n")
        except tomllib.TOMLDecodeError as error:
            raise self._explain(str(error)) from None

    def line_of(self, key: Key) -> int | None:
        """The line that sets `key`, or the inline table that holds it."""
        section: Key = ()
        holder = None
        for number, line in enumerate(self._lines, 1):
            if not (match := _STATEMENT.match(line)):
                continue
            if match["section"] is not None:
                here = section = _split(match["section"])
            else:
                here = section + _split(match["key"])
                if here == key[: len(here)] and key[-1] in line:
                    holder = number
            if here[: len(key)] == key:
                return number
        return holder

    def _explain(self, message: str) -> SettingsError:
        place = re.search(r"line (\d+)", message)
        number = min(int(place[1]), len(self._lines)) if place else len(self._lines)
        # tomllib reports an unclosed list at the next statement, so look above for its start.
        above = self._lines[: number - 1 if place else number]
        unclosed = [n for n, line in enumerate(above, 1) if line.count("[") > line.count("]")]
        line = self._lines[number - 1].strip()
        in_list = sum(line.count("[") - line.count("]") for line in above) > 0
        if in_list and (not place or _STATEMENT.match(line)):
            return SettingsError("this list has no closing ]", unclosed[-1])
        if self._may_hold_password(number) and not line.startswith("["):
            return SettingsError(_cause_without_quoting(message, line), number)
        return SettingsError(_cause(message, line, in_list), number)

    def _may_hold_password(self, number: int) -> bool:
        """Judged by both heading and line, as a password may be misspelt or misplaced."""
        *above, line = self._lines[:number]
        headings = (found["section"] for found in map(_STATEMENT.match, above) if found)
        section = next((_split(name) for name in reversed([*headings]) if name), ("",))
        named = re.search("|".join(("password", *WITH_PASSWORDS)), line)
        return section[0] in WITH_PASSWORDS or bool(named)


def _tidy(text: str) -> tuple[str, str]:
    """Strict TOML on the same lines, and the same again without its strings."""
    tidy, bare = [], []
    for token in _TOKEN.finditer(text):
        if token["bare"]:
            # NFKC turns no-break spaces and full-width signs into their ASCII forms.
            plain = unicodedata.normalize("NFKC", token["bare"]).lower().translate(_UNSEEN)
            tidy.append(plain)
            bare.append(plain)
        elif token["long"]:
            tidy.append(token["long"])
            bare.append("\n" * token["long"].count("\n"))
        elif token["double"] is not None:
            tidy.append(f'"{token["double"]}"')
        elif token["single"] is not None:
            tidy.append(json.dumps(token["single"], ensure_ascii=False))
    return "".join(tidy), "".join(bare)


def _check_depth(bare: str) -> None:
    depth = 0
    for number, line in enumerate(bare.split("\n"), 1):
        for dotted in re.findall(r"[][{}]|[^][{}=,]+", line):
            depth += (dotted in "[{") - (dotted in "]}")
            if max(depth, dotted.count(".") if "=" in line or "[" in line else 0) > MAX_DEPTH:
                raise SettingsError(f"nested more than {MAX_DEPTH} deep", number)


def _split(dotted: str) -> Key:
    return tuple(part.strip(' \t"').lower() for part in dotted.split("."))


def _cause_without_quoting(message: str, line: str) -> str:
    if message.startswith(("Cannot", "Duplicate")):
        return "this setting is there twice"
    if "\\" in line or line.count('"') > 2:
        return "put text that has \\ or \" in 'single quotes'"
    return 'write name = "text", or name = true or false'


def _cause(message: str, line: str, in_list: bool) -> str:
    """tomllib's complaint, in an owner's words."""
    key, equals, value = (part.strip() for part in line.partition("="))
    if message.startswith(("Cannot", "Duplicate")):
        return f"{clipped(key)} is there twice"
    if "\\" in line:
        return "use / in place of \\"
    if line.count('"') % 2 or re.search(f"[{_DOUBLE[1:]}{_SINGLE}]", re.sub('".*?"', "", line)):
        return "a quote mark is missing"
    if not in_list and line.startswith("["):
        return "a section is written like [dice]"
    if not in_list and (not equals or "after a key" in message or "statement" in message[:18]):
        return "write name = value, or start a comment with #"
    if equals and not value:
        return f"{clipped(key)} has no value"
    if message.startswith("Unclosed array"):
        return "a comma or ] is missing"
    if value in ("yes", "no", "on", "off"):
        return f"write true or false, not {value}"
    if re.fullmatch(r'".*"\s*,.*', value):
        return "put [ and ] round a list"
    if re.fullmatch(r"[-+]?\d[\d,.' ]*[a-z% ]*", value):
        return f"write a plain whole number, not {clipped(value)}"
    if re.fullmatch(r'[^"[{]+', value):
        return f'put it in quotes: "{clipped(value)}"'
    if message.startswith("Invalid value"):
        return "put each item in quotes, with commas between"
    return f"cannot read {clipped(value or line)}"
