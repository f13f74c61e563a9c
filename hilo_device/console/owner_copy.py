"""Copying the records, the CSV and a backup to a drive."""

from functools import partial

from hilo_device.console import owner_words
from hilo_device.console.board import Board
from hilo_device.console.dialogs import Choices
from hilo_device.console.owner_tools import OwnerTools
from hilo_device.console.scene import Item, Nested, Next, Scene
from hilo_device.console.screens import Poster, Screen
from hilo_device.hal.drives import CopyResult, Drive
from hilo_device.words import key, say, say_n


def copy_item(menu: Scene, tools: OwnerTools) -> Item:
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

    note = (
        say("Last: {copy}", copy=owner_words.copy_title(tools.copy))
        if tools.copy
        else say("With a backup")
    )
    return Item(say("Copy the records"), choose, note=note)


def wipe_poster(tools: OwnerTools | None) -> Poster:
    if games := tools.uncopied_games() if tools else 0:
        text = say_n(
            "{count} game has no copy! Wipe it all, for good?",
            "{count} games have no copy! Wipe it all, for good?",
            games,
        )
        return Poster("warning", "", text)
    return Poster("warning", say("Wipe?"), say("Every game and name goes, for good."))


class Copying(Nested):
    """The copy goes on if this is left, and its end is announced."""

    guarded = True

    def __init__(self, menu: Scene, tools: OwnerTools) -> None:
        super().__init__(menu.context, menu)
        self._tools = tools

    def screen(self) -> Screen:
        copy = self._tools.copy
        assert copy
        well = copy.result in (None, CopyResult.COPIED) and not copy.damaged
        poster = Poster("book" if well else "warning", "", owner_words.copy_text(copy))
        return Screen(owner_words.copy_title(copy), poster, ("", key("OK"), ""))

    def board(self) -> Board:
        copy = self._tools.copy
        assert copy
        return Board(owner_words.copy_title(copy), owner_words.copy_text(copy))
