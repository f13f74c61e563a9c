"""Upgrading from the three buttons: where the file is, its check, and the last question."""

from collections.abc import Sequence
from functools import partial

from hilo_device import __version__
from hilo_device.console.dialogs import Ask, Menu, Tell, Title
from hilo_device.console.scene import Item, Nested, Next, Scene
from hilo_device.console.scenes.pin import unlock
from hilo_device.console.screens import Poster, Screen
from hilo_device.hal.events import Event, Gesture
from hilo_device.hal.upgrades import Held, Source, UpgradeResult, is_older
from hilo_device.owner.upgrades import Upgrades
from hilo_device.texts.upgrades import install_label, progress_text
from hilo_device.words import key, lazy_text, say


def upgrade_item(menu: Scene, upgrades: Upgrades) -> Item:
    def choose() -> Next:
        sources = UpgradeMenu(menu, upgrades)
        return Working(sources, upgrades) if upgrades.busy else sources

    return Item(say("Upgrade"), choose, note=say("This is version {version}", version=__version__))


def offer(parent: Scene, upgrades: Upgrades, version: str) -> Scene:
    """For a table that starts with an upgrade on its HILO drive."""

    def check() -> Scene:
        upgrades.check(Source.CARD)
        return Working(parent, upgrades)

    poster = Poster(
        "gear", "", say("Version {version} is on the SD card. Upgrade?", version=version)
    )
    return Ask(parent.context, parent, Title(say("Upgrade")), poster, lambda: unlock(parent, check))


class UpgradeMenu(Menu):
    heading = lazy_text("Upgrade")

    def __init__(self, parent: Scene, upgrades: Upgrades) -> None:
        super().__init__(parent.context, parent)
        self._upgrades = upgrades

    def items(self) -> Sequence[Item]:
        stick, card = partial(self._check, Source.USB_STICK), partial(self._check, Source.CARD)
        items = [
            Item(say("A USB stick"), stick, note=say("Plug it in first")),
            Item(say("The HILO drive"), card, note=say("On the table's SD card")),
        ]
        for held in Held:
            if version := self._upgrades.held(held):
                items.append(
                    Item(install_label(version), partial(AskInstall, self, self._upgrades, held))
                )
        return [*items, Item(say("Back"), self.on_back)]

    def _check(self, source: Source) -> Next:
        self._upgrades.check(source)
        return Working(self, self._upgrades)


class AskInstall(Ask):
    owners_only = outlasts_moves = True

    def __init__(
        self, under: Scene, upgrades: Upgrades, held: Held, needs_pin: bool = False
    ) -> None:
        def install() -> Scene:
            if upgrades.requests != requests:
                text = say("The owner's page has sent another file since. Start again.")
                return Tell(under.context, under, say("Not upgraded"), text)
            upgrades.install(held)
            return Working(under, upgrades)

        self.under, requests = under, upgrades.requests
        version = upgrades.held(held) or ""
        if is_older(version):
            text = say("Go back to the older {version}? Games and settings stay.", version=version)
        else:
            text = say("Install version {version}? Games and settings stay.", version=version)
        yes = partial(unlock, under, install) if needs_pin else install
        super().__init__(under.context, under, Title(say("Upgrade")), Poster("gear", "", text), yes)


class Working(Nested):
    """A check or an install, and then what came of it. Leaving this scene stops neither."""

    owners_only = guarded = True
    repeats = False

    def __init__(self, parent: Scene, upgrades: Upgrades) -> None:
        super().__init__(parent.context, parent)
        self._from, self._upgrades = parent, upgrades
        self._outcome: Scene | None = None

    @property
    def outcome(self) -> Scene | None:
        progress = self._upgrades.progress
        if progress and progress.result and not self._outcome:
            if progress.result is UpgradeResult.DONE:
                self._outcome = AskInstall(self._from, self._upgrades, Held.OFFERED)
            else:
                text = progress_text(progress)
                self._outcome = Tell(self.context, self._from, say("Not upgraded"), text)
        return self._outcome

    @property
    def exclusive(self) -> bool:  # type: ignore[override]
        """The wait is longer than the table takes to go idle."""
        return self.outcome is None

    def on_event(self, event: Event) -> Next:
        match event:
            case Gesture("lower" | "back", "press"):
                return self.parent
        return None

    def screen(self) -> Screen:
        if self.outcome:
            return self.outcome.screen()
        assert self._upgrades.progress
        poster = Poster("gear", "", progress_text(self._upgrades.progress))
        return Screen(say("Upgrade"), poster, (key("Hide"), "", ""))

    def on_arrow(self, step: int) -> Next:
        return self.outcome.on_arrow(step) if self.outcome else None

    def on_select(self) -> Next:
        return self.outcome.on_select() if self.outcome else None
