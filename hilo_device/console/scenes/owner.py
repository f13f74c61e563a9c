"""The owner's menu, behind the PIN."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from hilo_device.console.context import Context, Request, scenes_of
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
from hilo_device.console.screens import Icon, Poster, Screen, Tally
from hilo_device.hal.drives import CopyResult, Drive
from hilo_device.mqtt.status import summary
from hilo_device.owner.jobs import OwnerJobs
from hilo_device.registry import KINDS, cover
from hilo_device.table.commands import OWNER
from hilo_device.table.nights import Night
from hilo_device.table.owner import ChangeSetting, ForgetEveryone, figures
from hilo_device.texts.owner import copy_text, copy_title, hour_span, night_faults, night_title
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
                note=say("On the table's SD card"),
            ),
        ]
        return Choices(menu, say("Copy to"), drives)

    note = (
        say("Last: {copy}", copy=copy_title(tools.copy)) if tools.copy else say("Includes a backup")
    )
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
    """Opens on last night, until tonight has a game. LOWER goes to details, then earlier nights."""

    def __init__(self, context: Context, parent: Scene) -> None:
        super().__init__(context, parent)
        self._read()
        first = self._figures.opens_on
        self.back = self._pages.index((first, 0))  # pages before the newest

    def screen(self) -> Screen:
        if self._state is not self.context.table.state:
            self._read()
        count = len(self._pages)
        self.back = min(self.back, count - 1)
        night, page = self._pages[self.back]
        keys = arrows(count - 1 - self.back, count, key("OK"))
        title = self._title(night) + (" ⚠" if self._figures.nights[night].faults else "")
        return Screen(title, self._body(night, page), keys)

    def on_arrow(self, step: int) -> Next:
        self.back = stepped(self.back, -step, len(self._pages))
        return None

    def _read(self) -> None:
        self._state = self.context.table.state
        self._figures = figures(self._state)
        self._pages = [
            (at, page)
            for at, night in enumerate(self._figures.nights)
            for page in range(2 + len(night_faults(night)) if night.total or night.faults else 1)
        ]

    def _title(self, at: int) -> str:
        night, zone = self._figures.nights[at], self.context.settings.venue.time_zone
        if at == self._figures.last_night and not night.quarters:
            return say("Last night")
        return night_title(night, zone) if at or self._figures.left_open else say("Tonight")

    def _body(self, at: int, page: int) -> Tally | Poster:
        night = self._figures.nights[at]
        if page > 1:
            return Poster("warning", "", night_faults(night)[page - 2])
        return self._details(night) if page else self._summary(night, at)

    def _summary(self, night: Night, at: int) -> Tally:
        counted = night.groups or not night.total
        rows = (
            (say("Games"), str(night.total)),
            (say("Groups"), str(night.groups) if counted else "-"),
            (say("Players"), str(night.players)),
            (say("Returning"), str(night.came_back) if counted else "-"),
        )
        names, note = ", ".join(night.champions), ""
        if names and (at or self._figures.left_open):
            note = say("Champion: {names}", names=names)
        elif names:
            note = say("In the lead: {names}.", names=names)
        return Tally(rows, note)

    def _details(self, night: Night) -> Tally:
        hours = night.hours(self.context.settings.venue.time_zone)
        rows = [
            (say("{game} games", game=cover(kind).title), str(night.games.get(kind, 0)))
            for kind in KINDS
        ]
        rows += [(say("Peak hour"), hour_span(hour)) for hour, _ in hours.most_common(1)]
        undated = say_n("{count} game with no date", "{count} games with no date", night.undated)
        return Tally(tuple(rows), undated if night.undated else "")


class OwnerMenu(Menu):
    heading = lazy_text("Owner")
    owners_only = guarded = True

    def items(self) -> Sequence[Item]:
        games = [scenes_of(kind) for kind in KINDS]
        tools, broker = self.context.owner, self.context.settings.mqtt.broker
        pin_label = say("Change the PIN") if self.context.view.has_pin else say("Set a PIN")
        return [
            Item(
                say("Statistics"),
                lambda: NightFigures(self.context, self),
                note=say("Tonight, and past nights"),
            ),
            *([page_item(self, tools)] if tools else []),
            Item(say("New night"), self._ask_new_night, note=say("Resets everyone's sip count")),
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
                note=say("Ban or forget a name"),
            ),
            phones.owner_item(self),
            option_item(self, "idle.attract", self.context.settings, self._change),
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
            Item(say("Close this menu"), lambda: Go.ON),
        ]

    def _change(self, key: str, value: Any) -> None:
        self.context.send(ChangeSetting(key, value), OWNER)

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

        poster = Poster("gear", say("Turn off?"), say("A game in play will be kept."))
        return Ask(self.context, self, Title(say("Shut down")), poster, shut_down)


class PlaySettings(Menu):
    def __init__(self, parent: Scene, game: GameScenes) -> None:
        super().__init__(parent.context, parent)
        self.title, self.options = Title(_settings_of(game)), game.owner_options

    def items(self) -> Sequence[Item]:
        settings = self.context.settings
        items = [option_item(self, option, settings, self._change) for option in self.options]
        return [*items, Item(say("Back"), self.on_back, note=say("Rules apply from the next game"))]

    def _change(self, key: str, value: Any) -> None:
        self.context.send(ChangeSetting(key, value), OWNER)


def _settings_of(game: GameScenes) -> str:
    return say("{game} settings", game=game.cover.title)
