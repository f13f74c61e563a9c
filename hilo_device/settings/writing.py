"""Settings written out: the commented template, and those in force as TOML or JSON."""

import textwrap
from collections.abc import Iterator, Mapping
from typing import Any

from hilo_device.hal.readers.kinds import READERS, reader_defaults, reader_keys
from hilo_device.schema import Setting, checks
from hilo_device.schema.checks import written
from hilo_device.settings.model import BAR, BASIC, BUILDS, Settings, headings, keys_under

_WIDTH = 80
_HIDDEN = "(hidden)"

_INTRODUCTION = """\
# Hi-Lo Table settings.
#
# Each setting is shown with its default. To change one, take the # off the
# front of its line, edit the value, save, and restart the table.
# If there is a mistake, the table shows its line and plays on the last good
# settings. `hilo config FILE` checks a file on any computer.
"""
_FROM_BACKUP = "# Hi-Lo Table settings, from a backup, which holds no password: type each in again."


def template() -> str:
    """Every setting, commented out, so that `build` still chooses the defaults."""
    lines = [_INTRODUCTION, *_commented("", with_help=True)]
    explained = set()
    for heading, about in headings().items():
        kind = type(BASIC.section(heading))  # two panels share a class: explain its keys once
        lines += ["", "", *_comment(about), f"[{heading}]"]
        lines += _commented(heading, with_help=kind not in explained)
        explained.add(kind)
        for key, setting in keys_under(heading).items():
            if setting.entries:
                lines += ["", *_comment(setting.help), f"[{heading}.{key}]"]
                lines += [f"#{_line(n, setting, v)}" for n, v in setting.entries.examples().items()]
    return "\n".join(lines) + "\n"


def as_toml(settings: Settings) -> str:
    """Every setting in force, as a file that gives the same settings, but for passwords."""
    lines = []
    for heading in ("", *headings()):
        values = _values(settings, heading)
        lines += ["", f"[{heading}]"] if heading else []
        lines += [_line(key, setting, values[key]) for key, setting in _keys(heading).items()]
        lines += _subsections(settings, heading, with_remarks=True)
    return "\n".join(lines) + "\n"


def for_backup(settings: Settings) -> str:
    """What differs from the build's defaults. No password is in it, and it resets no PIN."""
    defaults = BUILDS[settings.build]
    lines = [_FROM_BACKUP]
    if settings.describes_hardware or defaults is not BASIC:
        lines.append(f"build = {written(settings.build)}")
    lines += _differing(settings, defaults, "")
    for heading in headings():
        if heading != "owner" and (own := list(_differing(settings, defaults, heading))):
            lines += ["", f"[{heading}]", *own]
    for heading in headings():
        lines += _subsections(settings, heading, with_remarks=False)
    return "\n".join(lines) + "\n"


def as_json(settings: Settings) -> dict[str, Any]:
    """The file's own shape, with whatever each section adds, and with passwords hidden."""
    tree = {key: getattr(settings, key) for key in keys_under("")}
    for heading in headings():
        values = settings.section(heading).as_json()
        secrets = [key for key, each in keys_under(heading).items() if each.secret and values[key]]
        tree[heading] = values | dict.fromkeys(secrets, _HIDDEN)
    return tree


def _keys(heading: str) -> dict[str, Setting]:
    """The settings that take one line each under this heading."""
    keys = {key: each for key, each in keys_under(heading).items() if not each.entries}
    return keys | reader_keys(READERS) if heading == "reader" else keys


def _values(settings: Settings, heading: str) -> Mapping[str, Any]:
    if heading == "reader":
        return {**vars(settings.reader), **reader_defaults(READERS), **settings.reader.options}
    return vars(settings.section(heading) if heading else settings)


def _differing(settings: Settings, defaults: Settings, heading: str) -> Iterator[str]:
    values, usual = _values(settings, heading), _values(defaults, heading)
    for key, setting in _keys(heading).items():
        if values[key] != usual[key]:
            yield _line(key, setting, values[key])


def _subsections(settings: Settings, heading: str, with_remarks: bool) -> Iterator[str]:
    for key, setting in keys_under(heading).items():
        if setting.entries and (entries := _values(settings, heading)[key]):
            yield from ("", f"[{heading}.{key}]")
            remarks = setting.entries.remarks(settings.section(heading)) if with_remarks else {}
            for name, value in entries.items():
                line = _line(name, setting, value)
                yield f"{line}  # {remarks[name]}" if name in remarks else line


def _commented(heading: str, with_help: bool) -> Iterator[str]:
    basic, bar = _values(BASIC, heading), _values(BAR, heading)
    for place, (key, setting) in enumerate(_keys(heading).items()):
        if with_help and setting.help:
            yield from [""] * (place > 0) + _comment(setting.help)
        line = f"#{_line(key, setting, basic[key])}"
        if key != "build" and bar[key] != basic[key]:
            line = f"{line:<20}# (bar) {written(bar[key])}"
        yield line


def _comment(text: str) -> list[str]:
    return textwrap.wrap(
        text, _WIDTH, initial_indent="# ", subsequent_indent="# ", break_on_hyphens=False
    )


def _line(key: str, setting: Setting, value: Any) -> str:
    if setting.secret and value:
        return f"# {key} is set {_HIDDEN}"
    if setting.check is checks.address:
        return f"{key} = 0x{value:X}"
    return f"{key} = {written(setting.unset if value is None else value)}"
