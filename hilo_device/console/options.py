"""Settings as menu items, for a game's set-up, the game menu and the owner's menu alike."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from hilo_device.console.dialogs import Pick
from hilo_device.console.scene import Item, Next, Scene
from hilo_device.console.screens import Dial
from hilo_device.settings.model import Settings
from hilo_device.settings.overrides import value_of
from hilo_device.table.owner import ChangeSetting
from hilo_device.words import lazy_text, say


class Option(NamedTuple):
    label: str
    key: str
    dials: Mapping[Any, Dial]
    # True when hilo.toml changes parts of this choice, so that its usual notes may be untrue.
    overruled: Callable[[Settings], bool] = lambda _: False


def numbers(note: str, *values: int) -> dict[int, Dial]:
    return {value: Dial(str(value), note) for value in values}


def switch(off: str, on: str) -> dict[bool, Dial]:
    return {False: Dial(lazy_text("off"), off), True: Dial(lazy_text("on"), on)}


MUTE = Option(
    lazy_text("Sound"), "sound.mute", {False: Dial(lazy_text("on")), True: Dial(lazy_text("off"))}
)
VOLUME = Option(lazy_text("Volume"), "sound.volume", numbers("", *range(1, 11)))


def option_item(
    menu: Scene, option: Option, settings: Settings, change: Callable[[str, Any], object]
) -> Item:
    """Two values swap in place; more open a dial."""
    value = value_of(settings, option.key)
    dials = {each: Dial(*map(say, dial)) for each, dial in option.dials.items()}
    if value not in dials:  # the settings file allows more than the dial offers
        dials = dict(sorted({**dials, value: Dial(str(value))}.items()))
    if option.overruled(settings):
        dials = {
            each: dial._replace(note=say("With the house's changes"))
            for each, dial in dials.items()
        }
    values = list(dials)

    def choose() -> Next:
        at = values.index(value)
        if len(values) == 2:
            return picked(1 - at)
        return Pick(menu, say(option.label), list(dials.values()), at, picked)

    def picked(at: int) -> Next:
        change(option.key, values[at])
        return None

    return Item(say(option.label), choose, *dials[value])


def setting_item(menu: Scene, option: Option) -> Item:
    """An item that anyone may change, and that the table keeps."""
    context = menu.context
    return option_item(menu, option, context.settings, lambda *to: context.send(ChangeSetting(*to)))


def sound_items(menu: Scene) -> list[Item]:
    context = menu.context

    def change(key: str, value: Any) -> None:
        context.send(ChangeSetting(key, value))
        context.sound("turn")

    return [option_item(menu, option, context.settings, change) for option in (MUTE, VOLUME)]
