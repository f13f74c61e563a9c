"""Choosing among the names that the table remembers: to sit down, or for the owner to remove."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from hilo_device.console.board import Board
from hilo_device.console.context import Context
from hilo_device.console.dialogs import Ask, Menu, Title
from hilo_device.console.scene import Item, Nested, Next, Scene
from hilo_device.console.screens import Poster, Screen, Tile, Tiles
from hilo_device.engine.rules import MAX_SEATS
from hilo_device.names import name_key
from hilo_device.table.change import Command
from hilo_device.table.commands import OWNER
from hilo_device.table.regulars import AllowName, ForgetName, StrikeName, known_names
from hilo_device.table.standings import MOST_REGULARS
from hilo_device.words import key, lazy_text, say

SHORT_LIST = 8  # names; a longer list also offers to find one

Chosen = Callable[[Scene, str], Next]  # called with the list, to return to, and the name


def likely_names(context: Context, here: Sequence[str]) -> list[str]:
    """Names to offer, but for those `here`. Their usual company comes first, then the latest."""
    standings = context.view.standings
    groups = [group for name in here if (r := standings.regular(name)) for group in r.groups]

    def company(theirs: tuple[int, ...]) -> int:
        return sum(map(groups.count, theirs))

    regulars = sorted(standings.regulars, key=lambda regular: -company(regular.groups))
    left_out = {name_key(name) for name in (*here, *context.table.state.notes.struck)}
    names: dict[str, str] = {}
    for name in (
        *(regular.name for regular in regulars if company(regular.groups)),
        *context.settings.players,
        *(regular.name for regular in regulars),
    ):
        names.setdefault(name_key(name), name)
    return [name for each, name in names.items() if each not in left_out]


class FindName(Nested):
    """Each button takes a third of the names, so one of 300 is six presses away at most."""

    repeats = False

    def __init__(self, parent: Scene, names: Iterable[str], found: Callable[[str], Next]) -> None:
        super().__init__(parent.context, parent)
        self.names, self.found = sorted(names, key=name_key), found

    def screen(self) -> Screen:
        tiles = tuple(Tile("", lines) for lines in self._ranges())
        return Screen(say("Press under the name"), Tiles(tiles), ("▲", key("Hold: back"), "▲"))

    def board(self) -> Board:
        tiles = tuple((" … ".join(lines[::2]),) for lines in self._ranges())
        return Board(say("Press under the name"), tiles=tiles)

    def on_arrow(self, step: int) -> Next:
        third = self._thirds()[step + 1]
        if len(third) > 1:
            return FindName(self, third, self.found)
        return self.found(third[0]) if third else None

    def on_select(self) -> Next:
        return self.on_arrow(0)

    def _thirds(self) -> list[list[str]]:
        ends = [-(-len(self.names) * third // 3) for third in range(4)]
        return [self.names[ends[third] : ends[third + 1]] for third in range(3)]

    def _ranges(self) -> list[tuple[str, ...]]:
        return [(t[0], "…", t[-1]) if len(t) > 1 else tuple(t) for t in self._thirds()]


def find_items(parent: Scene, names: Sequence[str], found: Callable[[str], Next]) -> list[Item]:
    find = Item(say("Find a name"), partial(FindName, parent, names, found))
    return [find] if len(names) > SHORT_LIST else []


class NameList(Menu):
    def __init__(self, parent: Scene, title: str, names: Sequence[str], chosen: Chosen) -> None:
        super().__init__(parent.context, parent)
        self.title, self.names, self.chosen = Title(title), names, partial(chosen, self)

    def items(self) -> Sequence[Item]:
        return [
            *find_items(self, self.names, self.chosen),
            *(Item(name, partial(self.chosen, name)) for name in self.names),
            Item(say("Back"), self.on_back),
        ]


class WhoIsHere(Menu):
    """Each GUESS seats the name under the cursor, which then rests on the likeliest of the rest."""

    def __init__(self, parent: Scene, done: Callable[[Scene, tuple[str, ...]], Next]) -> None:
        super().__init__(parent.context, parent)
        self.done = done
        self._choose(())

    def items(self) -> Sequence[Item]:
        here = ", ".join(self.here)
        done = Item(say("Done"), partial(self.done, self, self.here), str(len(self.here)), here)
        return [
            *find_items(self, self.offered, self._found),
            done if self.here else Item(say("Back"), self.on_back),
            *(Item(name, partial(self._add, name), note=here) for name in self.offered),
        ]

    def on_back(self) -> Next:
        return self._choose(self.here[:-1]) if self.here else self.parent

    def _add(self, name: str) -> Next:
        return self._choose((*self.here, name))

    def _found(self, name: str) -> Next:
        """If none of this regular's company is left to offer, the next is likely looked for too."""
        self._add(name)
        standings = self.context.view.standings
        found, first = (standings.regular(each) for each in (name, [*self.offered, name][0]))
        if not (found and first and set(found.groups) & set(first.groups)):
            self.at = 0
        return self

    def _choose(self, here: tuple[str, ...]) -> Scene:
        self.here = here
        self.title = Title(say("Who else?") if here else say("Who is here?"))
        self.offered = likely_names(self.context, here) if len(here) < MAX_SEATS else []
        self.at = len(self.items()) - max(1, len(self.offered))
        return self


class OwnersNames(Menu):
    heading = lazy_text("Names")

    def items(self) -> Sequence[Item]:
        state = self.context.table.state
        known = sorted({*known_names(state), *self.context.broker.names}, key=str.casefold)
        struck = state.notes.struck[::-1]
        return [
            self._item(say("Ban a name"), known, self._strike, say("Nobody can use it again")),
            self._item(
                say("Forget a name"), known, self._forget, say("Deletes its points and records")
            ),
            self._item(say("Banned names"), struck, self._allow, say("Allow a name again")),
            Item(
                say("Back"),
                self.on_back,
                note=say("Up to {most} names are kept", most=MOST_REGULARS),
            ),
        ]

    def _item(self, label: str, names: Sequence[str], chosen: Chosen, note: str) -> Item:
        return Item(label, partial(NameList, self, label, names, chosen), str(len(names)), note)

    def _strike(self, parent: Scene, name: str) -> Next:
        poster = Poster("cup", say("Ban?"), say("Its points and records go for good."))
        return self._ask(parent, name, poster, StrikeName(name), say("The name is banned"))

    def _forget(self, parent: Scene, name: str) -> Next:
        poster = Poster("cup", say("Forget?"), say("Its points and records go for good."))
        return self._ask(parent, name, poster, ForgetName(name), say("The name is forgotten"))

    def _allow(self, parent: Scene, name: str) -> Next:
        poster = Poster("cup", say("Allow?"), say("Points and records do not come back."))
        return self._ask(parent, name, poster, AllowName(name), say("The name is allowed"))

    def _ask(self, parent: Scene, name: str, poster: Poster, command: Command, done: str) -> Next:
        def yes() -> Next:
            if self.context.send(command, OWNER):
                self.context.announce(done)
            return self

        return Ask(self.context, parent, Title(name), poster, yes)
