"""Settings as menu items, for a game's set-up, the game menu and the owner's menu alike."""

from collections.abc import Callable
from typing import Any

from hilo_device import registry
from hilo_device.console.dialogs import Pick
from hilo_device.console.scene import Item, Next, Scene
from hilo_device.console.screens import Dial
from hilo_device.schema import menu_order
from hilo_device.settings.model import Settings, declared
from hilo_device.settings.overrides import overruled_note, value_of
from hilo_device.table.owner import ChangeSetting
from hilo_device.words import say


def dial_keys(kind: str) -> list[str]:
    """A game's settings in the owner's menu. Those that anyone may change come last."""
    if not registry.has(kind, "settings"):
        return []
    listed = menu_order(registry.load(kind, "settings"))
    names = [name for name, setting in listed.items() if setting.offer and setting.dial]
    return [f"{kind}.{name}" for name in sorted(names, key=lambda name: listed[name].anyone)]


def option_item(
    menu: Scene, key: str, settings: Settings, change: Callable[[str, Any], object]
) -> Item:
    """The item for a dotted key. Choosing it swaps two values in place, or opens a dial of more."""
    setting, value = declared(key), value_of(settings, key)
    assert setting
    dials = {each: Dial(say(offer.label), say(offer.note)) for each, offer in setting.offer.items()}
    if value not in dials:  # the settings file allows more than the dial offers
        dials = dict(sorted({**dials, value: Dial(str(value))}.items()))
    if note := overruled_note(settings, key):
        dials = {each: dial._replace(note=say(note)) for each, dial in dials.items()}
    values = list(dials)

    def choose() -> Next:
        at = values.index(value)
        if len(values) == 2:
            return picked(1 - at)
        return Pick(menu, say(setting.label), list(dials.values()), at, picked)

    def picked(at: int) -> Next:
        change(key, values[at])
        return None

    return Item(say(setting.label), choose, *dials[value])


def setting_item(menu: Scene, key: str) -> Item:
    """The item for a setting that anyone may change. The change outlasts the game."""
    context = menu.context
    return option_item(menu, key, context.settings, lambda *to: context.send(ChangeSetting(*to)))


def sound_items(menu: Scene) -> list[Item]:
    context = menu.context

    def change(key: str, value: Any) -> None:
        context.send(ChangeSetting(key, value))
        context.sound("turn")

    keys = ("sound.mute", "sound.volume")
    return [option_item(menu, key, context.settings, change) for key in keys]
