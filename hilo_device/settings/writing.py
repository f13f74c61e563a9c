"""Settings written out: the commented template, and those in force as TOML or JSON."""

import textwrap
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from hilo_device.games.dice.advice import odds
from hilo_device.games.dice.rules import DiceRules
from hilo_device.games.dice.spots import SPOTS, payout_text
from hilo_device.hal.readers.declaration import Option
from hilo_device.hal.readers.kinds import READERS, options_of
from hilo_device.settings.model import BAR, BASIC, BUILDS, Settings
from hilo_device.settings.schema import SECTIONS, TOP, Setting
from hilo_device.settings.values import written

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
_PAYOUTS = (
    'Your own payouts, over the paytable\'s: "8:3" pays 8 for every 3 staked. '
    "`hilo config` shows the edge of each. These are the casino form's printed ones."
)


def template() -> str:
    """Every setting, commented out, so that `build` still chooses the defaults."""
    lines = [_INTRODUCTION, *_commented(TOP, BASIC, BAR)]
    for name, section in SECTIONS.items():
        lines += ["", "", *_comment(section.help), f"[{name}]"]
        lines += _commented(section.settings, getattr(BASIC, name), getattr(BAR, name))
        if name == "reader":
            for key, option in options_of(READERS).items():
                lines += ["", *_comment(option.help), f"#{key} = {_own(option, BASIC)}"]
        if name == "dice":
            lines += ["", *_comment(_PAYOUTS), "[dice.payouts]"]
            casino = DiceRules("casino")
            lines += [f'#{spot} = "{payout_text(casino.pays(spot))}"' for spot in SPOTS]
    return "\n".join(lines) + "\n"


def as_toml(settings: Settings) -> str:
    """Every setting in force, as a file that gives the same settings, but for passwords."""
    lines = [_line(key, setting, settings) for key, setting in TOP.items()]
    for name, section in SECTIONS.items():
        values = getattr(settings, name)
        lines += ["", f"[{name}]", *(_line(k, s, values) for k, s in section.settings.items())]
        if name == "reader":
            lines += [f"{key} = {_own(o, settings)}" for key, o in options_of(READERS).items()]
        if name == "dice" and settings.dice.payouts:
            lines += ["", "[dice.payouts]"]
            edges = own_edges(settings)
            for spot, pays in settings.dice.payouts.items():
                lines.append(f'{spot} = "{pays}"  # {_edge_text(edges.get(spot))}')
    return "\n".join(lines) + "\n"


def for_backup(settings: Settings) -> str:
    """What differs from the build's defaults. No password is in it, and it resets no PIN."""
    defaults = BUILDS[settings.build]
    lines = [_FROM_BACKUP]
    if settings.describes_hardware or defaults is not BASIC:
        lines.append(_line("build", TOP["build"], settings))
    lines += _differing(TOP, settings, defaults)
    for name, section in SECTIONS.items():
        values = getattr(settings, name)
        own = list(_differing(section.settings, values, getattr(defaults, name)))
        if name == "reader":
            options = options_of(READERS).items()
            own += [f"{k} = {_own(o, settings)}" for k, o in options if k in values.options]
        if own and name != "owner":
            lines += ["", f"[{name}]", *own]
    if payouts := settings.dice.payouts.items():
        lines += ["", "[dice.payouts]", *(f'{spot} = "{pays}"' for spot, pays in payouts)]
    return "\n".join(lines) + "\n"


def _differing(settings: dict[str, Setting], values: object, defaults: object) -> Iterator[str]:
    for key, setting in settings.items():
        if getattr(values, key) != getattr(defaults, key):
            yield _line(key, setting, values)


def as_json(settings: Settings) -> dict[str, Any]:
    """The file's own shape, with the preset's rules filled in and own payouts' edges added."""
    tree = asdict(settings)
    tree["cards"].update(asdict(settings.cards.rules))
    tree["dice"]["player_edges"] = own_edges(settings)
    del tree["reader"]["options"], tree["describes_hardware"]
    for name in ("display", "pod"):
        tree[name]["reset"] = getattr(settings, name).spi_reset
    tree["reader"] |= {key: settings.reader.get(o) for key, o in options_of(READERS).items()}
    for name, section in SECTIONS.items():
        secrets = (key for key, setting in section.settings.items() if setting.secret)
        tree[name] |= {key: _HIDDEN for key in secrets if tree[name][key]}
    return tree


def own_edges(settings: Settings) -> dict[str, float]:
    """The player's profit for each chip and roll, at each own payout that is on the mat."""
    rules = settings.dice.rules
    return {spot: round(float(odds(rules, spot).player_edge), 6) for spot in rules.payouts}


def _edge_text(edge: float | None) -> str:
    if edge is None:
        return 'unused: side bets need form = "casino"'
    return f"{'player' if edge > 0 else 'house'} edge {abs(edge):.2%}" if edge else "no edge"


def _commented(settings: dict[str, Setting], basic: object, bar: object) -> Iterator[str]:
    for place, (key, setting) in enumerate(settings.items()):
        if setting.help:
            yield from [""] * (place > 0) + _comment(setting.help)
        line = f"#{_line(key, setting, basic)}"
        if key != "build" and getattr(bar, key) != getattr(basic, key):
            line = f"{line:<20}# (bar) {written(getattr(bar, key))}"
        yield line


def _own(option: Option, settings: Settings) -> str:
    value = settings.reader.get(option)
    return written(option.unset if value is None else value)


def _comment(text: str) -> list[str]:
    return textwrap.wrap(
        text, _WIDTH, initial_indent="# ", subsequent_indent="# ", break_on_hyphens=False
    )


def _line(key: str, setting: Setting, values: object) -> str:
    value = getattr(values, key)
    if setting.secret and value:
        return f"# {key} is set {_HIDDEN}"
    if key == "address":
        return f"{key} = 0x{value:X}"
    return f"{key} = {written(setting.unset if value is None else value)}"
