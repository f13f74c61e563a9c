"""The owner's menu, behind the PIN."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from hilo_device.console.context import Request, scenes_of
from hilo_device.console.dialogs import Ask, Choices, Menu, Tell, Title
from hilo_device.console.game_scenes import GameScenes
from hilo_device.console.options import option_item
from hilo_device.console.scene import Go, Item, Nested, Next, Scene, arrows, stepped
from hilo_device.console.scenes import phones
from hilo_device.console.scenes.owner_date import date_item
from hilo_device.console.scenes.owner_page import page_item
from hilo_device.console.scenes.pin import new_pin
from hilo_device.console.scenes.regulars import OwnersNames
from hilo_device.console.scenes.switch_on import ask_new_night
from hilo_device.console.scenes.upgrade import upgrade_item
from hilo_device.console.screens import Icon, Poster, Rows, Screen, Tally
from hilo_device.hal.drives import CopyResult, Drive
from hilo_device.mqtt.status import summary
from hilo_device.owner.jobs import OwnerJobs
from hilo_device.registry import KINDS, cover
from hilo_device.table.commands import OWNER
from hilo_device.table.nights import Night
from hilo_device.table.owner import ChangeSetting, ForgetEveryone, figures
from hilo_device.texts.owner import copy_text, copy_title, hour_span, night_title
from hilo_device.words import key, lazy_text, say, say_n


def copy_item(menu: Scene, tools: OwnerJobs) -> Item:
    def start(drive: Drive) -> Next:
        tools.start_copy(drive)
        return Copying(menu, tools)

    def choose() -> Next:
        if tools.copy and tools.copy.result is None:
            return Copying(menu, tools)
        drives = [
            Item(say("A USB stick"), partial(start, Drive.USB_STICK), note=say("Plug it in first")),
            Item(
                say("The HILO drive"),
                partial(start, Drive.CARD),
                note=say("On the table's own card"),
            ),
        ]
        return Choices(menu, say("Copy to"), drives)

    note = say("Last: {copy}", copy=copy_title(tools.copy)) if tools.copy else say("With a backup")
    return Item(say("Copy the records"), choose, note=note)


def wipe_poster(tools: OwnerJobs | None) -> Poster:
    if games := tools.uncopied_games() if tools else 0:
        text = say_n(
            "{count} game has no copy! Wipe it all, for good?",
            "{count} games have no copy! Wipe it all, for good?",
            games,
        )
        return Poster("warning", "", text)
    return Poster("warning", say("Wipe?"), say("Every game and name goes, for good."))


class Copying(Nested):
    """How the copy is going. Leaving this scene does not stop it, and its end is announced."""

    guarded = True

    def __init__(self, menu: Scene, tools: OwnerJobs) -> None:
        super().__init__(menu.context, menu)
        self._tools = tools

    def screen(self) -> Screen:
        copy = self._tools.copy
        assert copy
        well = copy.result in (None, CopyResult.COPIED) and not copy.damaged
        poster = Poster("book" if well else "warning", "", copy_text(copy))
        return Screen(copy_title(copy), poster, ("", key("OK"), ""))


class NightFigures(Nested):
    back = 0  # nights before tonight

    @property
    def _nights(self) -> tuple[Night, ...]:
        return figures(self.context.table.state).nights

    def screen(self) -> Screen:
        title, rows, note = self._page()
        count = len(self._nights)
        return Screen(title, Tally(rows, note), arrows(count - 1 - self.back, count, key("OK")))

    def on_arrow(self, step: int) -> Next:
        self.back = stepped(self.back, -step, len(self._nights))
        return None

    def _page(self) -> tuple[str, Rows, str]:
        night, zone = self._nights[self.back], self.context.settings.venue.time_zone
        rows = [
            (say("{game} games", game=cover(kind).title), str(night.games.get(kind, 0)))
            for kind in KINDS
        ]
        rows.append((say("Players"), str(night.players)))
        rows += [(say("Busiest"), hour_span(h)) for h, _ in night.hours(zone).most_common(1)]
        note = (
            say_n("{count} game with no date", "{count} games with no date", night.undated)
            if night.undated
            else ""
        )
        return (
            night_title(night, zone) if self.back else say("Tonight"),
            tuple(rows),
            note,
        )


class OwnerMenu(Menu):
    heading = lazy_text("Owner")
    owners_only = guarded = True

    def items(self) -> Sequence[Item]:
        games = [scenes_of(kind) for kind in KINDS]
        tools, broker = self.context.owner, self.context.settings.mqtt.broker
        pin_label = say("Change the PIN") if self.context.view.has_pin else say("Set a PIN")
        return [
            Item(
                say("Figures"),
                lambda: NightFigures(self.context, self),
                note=say("Tonight, and past nights"),
            ),
            *([page_item(self, tools)] if tools else []),
            Item(say("New night"), self._ask_new_night, note=say("The cap on sips starts afresh")),
            *(
                Item(_settings_of(game), partial(PlaySettings, self, game))
                for game in games
                if game.owner_options
            ),
            *([date_item(self, tools), copy_item(self, tools)] if tools else []),
            *(item for game in games for item in game.owner_items(self)),
            Item(
                say("Names"),
                partial(OwnersNames, self.context, self),
                note=say("Strike or forget one"),
            ),
            phones.owner_item(self),
            *([Item(say("Other tables"), self._broker)] if broker else []),
            Item(say("Self-test"), lambda: Go.SELF_TEST, note=say("Try each part in turn")),
            Item(
                pin_label,
                lambda: new_pin(self, self._close_page, OWNER),
                note=say("For the owner or staff"),
            ),
            *([upgrade_item(self, tools.upgrades)] if tools and tools.upgrades else []),
            Item(say("Wipe the data"), self._ask_wipe, note=say("Every game and name")),
            Item(say("Shut down"), self._ask_shut_down),
            Item(say("Leave"), lambda: Go.ON),
        ]

    def _close_page(self) -> Scene:
        if self.context.owner:
            self.context.owner.access.close()
        return self

    def _ask_new_night(self) -> Next:
        return ask_new_night(self, lambda: self)

    def _broker(self) -> Next:
        status = self.context.broker
        icon: Icon = "warning" if status.fault else "cup"
        return Tell(self.context, self, status.name, summary(status), icon)

    def _ask_wipe(self) -> Next:
        def wipe() -> Next:
            if wipe_poster(self.context.owner) != poster:  # phones have played since we asked
                return self._ask_wipe()
            self.context.send(ForgetEveryone(), OWNER)
            self.context.request(Request.WIPE)  # the loop says how it went, once the disk answers
            return self

        poster = wipe_poster(self.context.owner)
        return Ask(self.context, self, Title(say("Wipe the data")), poster, wipe)

    def _ask_shut_down(self) -> Next:
        def shut_down() -> Next:
            self.context.request(Request.POWER_OFF)
            self.context.announce(say("Shutting down…"))
            return Go.ON

        poster = Poster("gear", say("Off?"), say("A game in play will be kept."))
        return Ask(self.context, self, Title(say("Shut down")), poster, shut_down)


class PlaySettings(Menu):
    def __init__(self, parent: Scene, game: GameScenes) -> None:
        super().__init__(parent.context, parent)
        self.title, self.options = Title(_settings_of(game)), game.owner_options

    def items(self) -> Sequence[Item]:
        settings = self.context.settings
        items = [option_item(self, option, settings, self._change) for option in self.options]
        return [*items, Item(say("Back"), self.on_back, note=say("New rules hold from next game"))]

    def _change(self, key: str, value: Any) -> None:
        self.context.send(ChangeSetting(key, value), OWNER)


def _settings_of(game: GameScenes) -> str:
    return say("{game} settings", game=game.cover.title)
