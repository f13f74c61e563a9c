"""The checks that settings are declared with. Each returns the value as a section holds it."""

import json
import re
import unicodedata
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from hilo_device.dates import zone_of
from hilo_device.frozen import FrozenStruct
from hilo_device.names import BadName, NameFault, clean_name, name_key, trimmed
from hilo_device.schema import Check, Mistake, clipped
from hilo_device.textfile import nearest

MAX_PLAYERS = 64


def written(value: object) -> str:
    """A value as TOML."""
    return json.dumps(value, ensure_ascii=False, default=str)


def wrong(wanted: str, value: object) -> Mistake:
    return Mistake(f"is {wanted}, not {clipped(written(value))}")


def _unquoted(value: object) -> object:
    """Read "5" as 5 and "true" as true: people who edit `peek = "none"` often keep the quotes."""
    if not isinstance(value, str):
        return value
    word = unicodedata.normalize("NFKC", value).strip().lower()
    if re.fullmatch(r"[0-9]{1,9}|0x[0-9a-f]{1,2}", word):
        return int(word, 16 if "x" in word else 10)
    return {"true": True, "false": False}.get(word, word)


def flag(value: object) -> bool:
    value = _unquoted(value)
    if not isinstance(value, bool):
        raise wrong("true or false", value)
    return value


class Whole(FrozenStruct):
    least: int
    most: int
    what: str = ""  # a mistake says this before the range

    def __call__(self, value: object) -> int:
        value = _unquoted(value)
        if type(value) is not int:
            raise wrong("a whole number", value)
        if not self.least <= value <= self.most:
            raise wrong(f"{self.what}{self.least} to {self.most}", value)
        return value


pin = Whole(0, 27, "a GPIO (BCM) number, ")


def several(check: Check, most: int) -> Callable[[Any], tuple[object, ...]]:
    """One value, or a list of them."""

    def check_each(value: object) -> tuple[object, ...]:
        items = value if isinstance(value, list) else [value]
        if len(items) > most:
            raise Mistake(f"has room for {most}, not {len(items)}")
        return tuple(dict.fromkeys(map(check, items)))

    return check_each


def pins(value: object) -> object:
    numbers = several(pin, 8)(value)
    return numbers if len(numbers) > 1 else next(iter(numbers), None)


def pins_or_all(value: object) -> object:
    every = _unquoted(value)
    return every if isinstance(every, bool) else several(pin, 28)(value) or False


def address(value: object) -> int:
    value = _unquoted(value)
    if type(value) is int and value in (0x78, 0x7A):
        # Many modules are printed with the address shifted one bit to the left.
        raise Mistake(f"printed as 0x{value:X} is written 0x{value >> 1:X}")
    if type(value) is not int or value not in (0x3C, 0x3D):
        raise Mistake("is 0x3C or 0x3D")
    return value


def one_of(choices: Iterable[object]) -> Check:
    options = tuple(choices)

    def check(value: object) -> object:
        typed = _unquoted(value)
        if type(typed) is type(options[0]) and typed in options:
            return typed
        if len(options) > 3:
            # Also suggest a choice that shares a word with it: "bonnet" is in one build's name.
            words = set(re.findall(r"[a-z]{5,}", str(value).lower()))
            partly = (str(each) for each in options if words & {*str(each).split("-")})
            near = nearest(str(value), map(str, options)) or next(partly, None)
            advice = f'did you mean "{near}"?' if near else "see the template"
            raise Mistake(f"cannot be {clipped(written(value))}; {advice}")
        raise wrong(" or ".join(map(written, options)), value)

    return check


def text(value: object) -> str:
    if not isinstance(value, str) or not value.strip() or not value.isprintable():
        raise wrong("some text in quotes", value)
    return value.strip()


class Words(FrozenStruct):
    """Text for the screens, or none. It may hold the same characters as a player's name."""

    most: int

    def __call__(self, value: object) -> str:
        if not isinstance(value, str):
            raise wrong("some text in quotes", value)
        try:
            return clean_name(value, self.most) if value.strip() else ""
        except BadName as error:
            if error.fault is NameFault.BLANK and not trimmed(value):
                return ""
            long = error.fault is NameFault.TOO_LONG
            raise Mistake(f"is over {self.most} letters" if long else error.fault.value) from None


def time_zone(value: object) -> str:
    typed = text(value).replace(" ", "_")
    offset = re.sub("^GMT", "UTC", typed.upper().replace("_", ""))
    for name in (offset, typed, typed.title()):
        with suppress(LookupError):
            zone_of(name)
            return name
    raise wrong('like "Europe/London" or "UTC-5"', value)


def device(keywords: tuple[str, ...]) -> Check:
    """One of the keywords, a number or a path."""

    def check(value: object) -> str:
        name = str(value) if type(value) is int and value >= 0 else text(value)
        return name.lower() if name.lower() in keywords else name

    return check


def wifi_name(value: object) -> str:
    """Not trimmed, as a network's name may end in a space."""
    if not isinstance(value, str) or re.search(r"[\x00-\x1f\x7f]", value):
        raise wrong("some text in quotes", value)
    if len(value.encode()) > 32:
        raise Mistake("is longer than a network's name can be")
    return value


def wifi_password(value: object) -> str:
    """No message quotes the password, because messages are shown on the table's screen."""
    if not isinstance(value, str):
        raise Mistake("is written in quotes")
    if not re.fullmatch(r"|[ -~]{8,63}|[0-9A-Fa-f]{64}", value):
        raise Mistake('is 8 to 63 characters with no accents, or "" for an open network')
    return value


def broker(value: object) -> str | None:
    """No message quotes the address, because a pasted one may hold a password."""
    if not isinstance(value, str):
        raise Mistake("is written in quotes")
    if "@" in value:
        raise Mistake("is only HOST:PORT; use username and password")
    if "://" in value:
        raise Mistake("is only HOST:PORT; for mqtts:// set tls = true")
    host = r"([\w-]{1,63}\.)*[\w-]{1,63}\.?|\[(?P<ipv6>[0-9A-Fa-f:]+)\]"
    found = re.fullmatch(rf"(({host})(:(?P<port>\d{{1,5}}))?)?", value.strip(), re.ASCII)
    if not found or (found["ipv6"] and not _is_ipv6(found["ipv6"])):
        raise Mistake('is written like "192.168.1.10:1883"')
    if not 1 <= int(found["port"] or 1) <= 65535:
        raise Mistake("needs a port of 1 to 65535")
    return found[0] or None


def _is_ipv6(text: str) -> bool:
    from ipaddress import IPv6Address

    try:
        IPv6Address(text)
    except ValueError:
        return False
    return True


def table_name(value: object) -> str:
    if not isinstance(value, str):
        raise wrong("some text in quotes", value)
    try:
        return clean_name(value)
    except BadName as error:
        raise Mistake(error.fault.value) from None


def login(value: object) -> str:
    """A username or password. Spaces at its ends are kept, and no message quotes it."""
    if not isinstance(value, str):
        raise Mistake("is written in quotes")
    if re.search(r"[\x00-\x1f\x7f]", value):
        raise Mistake("has a control character; with a \\, use 'single quotes'")
    return value


def country(value: object) -> str:
    if not isinstance(value, str) or not re.fullmatch(r"([A-Za-z]{2})?", value.strip()):
        raise wrong('two letters, as in "GB"', value)
    code = value.strip().upper()
    return "GB" if code == "UK" else code


class Pair(FrozenStruct):
    """Two whole numbers, each from 0 to `most`."""

    most: int
    example: str

    def __call__(self, value: object) -> tuple[object, ...]:
        pair = tuple(map(_unquoted, value)) if isinstance(value, list) else ()
        if len(pair) != 2 or not all(type(each) is int and 0 <= each <= self.most for each in pair):
            raise Mistake(f"is two numbers, 0 to {self.most}, like {self.example}")
        return pair


def names(value: object) -> tuple[str, ...]:
    if not isinstance(value, list) or not all(isinstance(name, str) for name in value):
        raise Mistake('is a list like ["Ann", "Bo"]')
    if len(value) > MAX_PLAYERS:
        raise Mistake(f"has room for {MAX_PLAYERS} names, not {len(value)}")
    return tuple(value)


def usable_names(typed: Iterable[str]) -> tuple[tuple[str, ...], str]:
    """The names that can be told apart, and what is wrong with the first that cannot."""
    kept: dict[str, str] = {}
    causes = []
    for place, text in enumerate(typed, 1):
        try:
            name = clean_name(text)
        except BadName as error:
            causes.append(f"name {place} {error.fault.value}")
            continue
        if (key := name_key(name)) not in kept:
            kept[key] = name
        elif kept[key].casefold() == name.casefold():
            causes.append(f"players has {clipped(name)} twice")
        else:
            causes.append(f"name {place} looks the same as {clipped(kept[key])}")
    return tuple(kept.values()), next(iter(causes), "")


def pixels(value: object) -> tuple[str, ...]:
    if not isinstance(value, list) or len(value) not in (0, 3):
        raise Mistake("is three addresses: white, white, red")
    addresses = [text(item).upper() for item in value]
    for place, item in enumerate(addresses):
        # macOS gives a UUID in place of a Bluetooth address, so both forms are allowed.
        if not re.fullmatch(r"([0-9A-F]{2}:){5}[0-9A-F]{2}|[0-9A-F-]{36}", item):
            raise wrong("Bluetooth addresses", item)
        if item in addresses[:place]:
            raise Mistake(f"has {clipped(item)} twice")
    return tuple(addresses)
