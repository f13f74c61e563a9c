"""From the text of hilo.toml to `Settings`, or to the first mistake in it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from hilo_device.hal.readers.kinds import READERS, reader_defaults, reader_keys
from hilo_device.schema import Key, Mistake, Section, Setting, checks, clipped
from hilo_device.settings.errors import NamesLeftOut, SettingsError, UnknownSetting
from hilo_device.settings.model import (
    BUILDS,
    HARDWARE,
    Settings,
    all_keys,
    declared,
    headings,
    keys_under,
)
from hilo_device.settings.overrides import with_value
from hilo_device.settings.pins import check_controls, check_panels, check_pins
from hilo_device.settings.syntax import Document
from hilo_device.textfile import nearest

PANEL_SIZES = ("height", "width", "size", "resolution", "rows", "columns", "lines")
# What other programs call a setting.
OTHER_NAMES: dict[Key, tuple[str, ...]] = {
    ("mqtt", "broker"): ("host", "hostname", "server", "address", "ip", "url"),
    ("mqtt", "tls"): ("ssl",),
    ("wifi", "name"): ("ssid", "network"),
    ("wifi", "password"): ("psk", "key", "passphrase"),
}
# Sections that people take for each other.
RELATED = (
    {"display", "pod"},
    {"tv", "sound"},
    {"buttons", "encoder", "usb", "lamps"},
    {"dice", "reader"},
)

Known = Mapping[Key, Setting]

_DECLARED = {tuple(key.split(".")): setting for key, setting in all_keys().items()}
_SETTINGS = {key: setting for key, setting in _DECLARED.items() if not setting.entries}
_SUBSECTIONS = {key: setting.entries for key, setting in _DECLARED.items() if setting.entries}
_SECTIONS: list[Key] = [*((name,) for name in headings()), *_SUBSECTIONS]


def parse_settings(text: str) -> Settings:
    document = Document(text)
    try:
        settings = _read(document.tree)
        _check_together(settings)
    except Mistake as mistake:
        # When two settings disagree, report the later line. One left at its default has no line.
        lines = [line for key in mistake.keys if (line := document.line_of(key))]
        raise SettingsError(str(mistake), max(lines, default=None), mistake=mistake) from None
    players, cause = checks.usable_names(settings.players)
    settings = replace(settings, players=players)
    if cause:
        raise NamesLeftOut(settings, cause, document.line_of(("players",)))
    return settings


def checked_value(settings: Settings, key: str, value: object) -> object:
    """One setting, such as "sound.mute", as hilo.toml would give it beside the rest of `settings`.

    Raises `Mistake`.
    """
    at, setting = tuple(key.split(".")), declared(key)
    if not setting or setting.entries:
        raise Mistake(f"unknown key {clipped(key)}")
    checked = _checked(at, setting, list(value) if isinstance(value, tuple) else value)
    if at == ("players",):
        checked, cause = checks.usable_names(checked)
        if cause:
            raise Mistake(cause, at)
    for game in with_value(settings, key, checked).games.values():
        game.check()
    return checked


def _read(tree: Mapping[str, Any]) -> Settings:
    """Knowing every key means importing every reader and some games' rules, which is slow.

    So try first with only the readers and the subsections that the file uses.
    """
    subsections = [key for key in _SUBSECTIONS if _at(tree, key)]
    try:
        return _read_with(tree, _readers_used(tree.get("reader")), subsections)
    except Mistake:
        return _read_with(tree, READERS, _SUBSECTIONS)


def _readers_used(section: object) -> Collection[str]:
    """The reader that [reader] chooses, or all of them if it has a key that is not that one's."""
    if not isinstance(section, dict):
        return ()
    chosen = [kind for kind in READERS if section.get("kind") == kind]
    known = keys_under("reader").keys() | reader_keys(chosen).keys()
    return chosen if section.keys() <= known else READERS


def _at(tree: Any, key: Key) -> object:
    for name in key:
        tree = tree.get(name) if isinstance(tree, dict) else None
    return tree


def _read_with(
    tree: Mapping[str, Any], readers: Collection[str], subsections: Collection[Key]
) -> Settings:
    entries = {
        (*key, name): _DECLARED[key] for key in subsections for name in _SUBSECTIONS[key].examples()
    }
    of_readers = {("reader", name): setting for name, setting in reader_keys(readers).items()}
    given = _given(tree, _SETTINGS | entries | of_readers)
    own = {key[-1]: given.pop(key) for key in of_readers if key in given}
    defaults = reader_defaults(readers)
    changed = {name: value for name, value in own.items() if value != defaults[name]}
    return _build({**given, ("reader", "options"): changed})


def _given(tree: Mapping[str, Any], settings: Known) -> dict[Key, Any]:
    given: dict[Key, Any] = {}
    for key, value in _leaves(tree, (), settings):
        if key in given:
            raise Mistake(f"{key[-1]} is there twice", key)
        given[key] = _checked(key, settings[key], value)
    return given


def _checked(key: Key, setting: Setting, value: object) -> Any:
    if isinstance(value, str) and value.strip().lower() == setting.unset:
        return None
    try:
        return setting.check(value)
    except Mistake as mistake:
        raise Mistake(f"{key[-1]} {mistake}", key) from None


def _leaves(tree: Mapping[str, Any], section: Key, settings: Known) -> Iterator[tuple[Key, Any]]:
    for name, value in tree.items():
        key = (*section, name.lower())
        if key in settings:
            yield key, value
        elif key not in _SECTIONS:
            raise UnknownSetting(_unknown(key, settings, is_section=isinstance(value, dict)), key)
        elif isinstance(value, dict):
            yield from _leaves(value, key, settings)
        else:
            raise Mistake(f"{name} is a section, written {_heading(key)}", key)


def _unknown(key: Key, settings: Known, is_section: bool) -> str:
    section, name = key[:-1], key[-1]
    if is_section:
        near = nearest(".".join(key), map(".".join, _SECTIONS))
        advice = f"did you mean [{near}]?" if near else "see the template"
        return f"unknown section [{clipped('.'.join(key))}]; {advice}"
    if section in (("display",), ("pod",)) and {*name.split("_")} & {*PANEL_SIZES}:
        return f"only 128x64 panels work; take out {clipped(name)}"
    elsewhere = [known for known in settings if _may_be_meant(known, section)]
    if homes := [known[:-1] for known in elsewhere if known[-1] == name]:
        return f"{name} belongs {_places(homes)}"
    neighbours = [known[-1] for known in settings if known[:-1] == section]
    aliased = (known for known in neighbours if name in OTHER_NAMES.get((*section, known), ()))
    # Also suggest a key that shares a word with it: "zone" for time_zone.
    partly = (known for known in neighbours if {*name.split("_")} & {*known.split("_")})
    if near := next(aliased, None) or nearest(name, neighbours) or next(partly, None):
        return f"unknown key {clipped(name)}; did you mean {near}?"
    near = nearest(name, (known[-1] for known in elsewhere), cutoff=0.8)
    if len(homes := [known[:-1] for known in elsewhere if known[-1] == near]) == 1:
        where = f"in {_heading(homes[0])}" if homes[0] else "at the top"
        return f"unknown key {clipped(name)}; did you mean {near} {where}?"
    where = f" in {_heading(section)}" if section else ""
    return f"unknown key {clipped(name)}{where}; see the template"


def _may_be_meant(known: Key, section: Key) -> bool:
    """Whether a key typed under `section` could be this setting, put in the wrong place.

    A plain word such as "port" means something else in each section. A compound name does not.
    """
    if not section or len(known) == 1 or "_" in known[-1] or known[0] == section[0]:
        return known[:-1] != section
    return any({known[0], section[0]} <= group for group in RELATED)


def _places(homes: Sequence[Key]) -> str:
    if () in homes:
        return "above the first [section]"
    if len(homes) > 2:
        return "under a section; see the template"
    return f"under {' or '.join(map(_heading, homes))}"


def _heading(section: Key) -> str:
    return f"[{'.'.join(section)}]"


def _build(given: Mapping[Key, Any]) -> Settings:
    def under(*section: str) -> dict[str, Any]:
        return {key[-1]: value for key, value in given.items() if key[:-1] == section}

    described = any(key[0] in ("build", *HARDWARE) or key == ("sound", "buzzer") for key in given)
    defaults = BUILDS[given.get(("build",), "basic")]
    settings = replace(defaults, **under(), describes_hardware=described)
    for name in headings():
        values = under(name) | {key[1]: under(*key) for key in _SUBSECTIONS if key[0] == name}
        settings = settings.with_section(name, replace(settings.section(name), **values))
    return settings


def _check_together(settings: Settings) -> None:
    check_panels(settings.display, settings.pod)
    check_pins(settings)
    check_controls(settings)
    for section in (*vars(settings).values(), *settings.games.values()):
        if isinstance(section, Section):
            section.check()
