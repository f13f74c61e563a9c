"""Who is playing: the list of seats, and choosing a name from a list or letter by letter."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from hilo_device.console.board import Board
from hilo_device.console.dialogs import Choices, Menu
from hilo_device.console.scene import Item, Nested, Next, Scene
from hilo_device.console.scenes.regulars import SHORT_LIST, find_items, likely_names
from hilo_device.console.screens import Screen, Tile, Tiles, tagged
from hilo_device.engine.rules import MAX_SEATS
from hilo_device.table.change import Command
from hilo_device.table.presence import ComeBack, GoOnWithout, Quit, TakeBreak
from hilo_device.table.regulars import INITIALS
from hilo_device.table.seating import AddBot, Join, Leave, Rename
from hilo_device.table.seats import Seat, SeatKind
from hilo_device.texts.seats import seat_name, symbol_name
from hilo_device.words import key, lazy_text, say

if TYPE_CHECKING:
    from hilo_device.console.game_scenes import GameScenes

RUB_OUT, FINISH, MORE = "⌫", "✓", "…"
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ" + FINISH
COMMANDS = RUB_OUT + FINISH + MORE  # offered when ✓, the last of LETTERS, is chosen
OTHERS = " -'ÁÀÂÄÅÃÇÉÈÊËÍÏŁÑÓÔÖØŠÚÜŽ."
LONGEST_SPELT = 12

Named = Callable[[str | None], Next]  # called with the name, or with None for an unnamed guest


def pick_name(parent: Scene, named: Named, default: str | None, old: str = "") -> Scene:
    """Offer those who left, the regulars, the table's `default` name, and editing the `old` one."""
    view = parent.context.view
    taken = {default, *(seat_name(seat) for seat in view.seats)}
    away = (seat_name(seat) for seat in view.away if not seat.bot)
    likely = likely_names(parent.context, [seat.name for seat in view.seats])
    known = [name for name in dict.fromkeys((*away, *likely)) if name not in taken]
    items = [Item(name, partial(named, name)) for name in known[:SHORT_LIST]]
    items += find_items(parent, known, named)
    unnamed = [Item(default, partial(named, None), say("no name"))] if default else []
    if not (items or unnamed):
        return Spell(parent, named, old)
    label = say("Edit the name") if old else say("Spell a name")
    spell = [Item(label, partial(Spell, parent, named, old))]
    return Choices(parent, say("Who is it?"), items + (spell + unnamed if old else unnamed + spell))


class Spell(Nested):
    """Each button takes a third of the letters on show, so any letter is three presses."""

    repeats = False

    def __init__(self, parent: Scene, named: Named, old: str) -> None:
        super().__init__(parent.context, parent)
        self.named, self.text, self.shown = named, old, LETTERS

    def screen(self) -> Screen:
        hold = key("Hold: erase") if self.shown == LETTERS and self.text else key("Hold: back")
        title = f"{self.text}_" if self.text else say("Press under a letter")
        return Screen(title, Tiles(self._tiles()), ("▲", hold, "▲"))

    def board(self) -> Board:
        tiles = tuple(
            (tile.word, *tile.lines) if tile.word else tile.lines for tile in self._tiles()
        )
        detail = say(
            "Press the button under the next letter. Choose {tick} to finish or erase.", tick=FINISH
        )
        return Board(say("Name: {text}_", text=self.text), detail, tiles=tiles)

    def on_arrow(self, step: int) -> Next:
        return self._take(self._thirds()[step + 1])

    def on_select(self) -> Next:
        return self._take(self._thirds()[1])

    def on_back(self) -> Next:
        if self.shown == LETTERS:
            if not self.text:
                return self.parent
            self.text = self.text[:-1]
        return self._start_letter()

    def _thirds(self) -> list[str]:
        size = len(self.shown) // 3
        return [self.shown[at : at + size] for at in range(0, len(self.shown), size)]

    def _tiles(self) -> tuple[Tile, ...]:
        if self.shown == COMMANDS:
            return (
                Tile(RUB_OUT, (say("Erase"),)),
                Tile(FINISH, (say("Done"),)),
                Tile("É-", (say("More"),)),
            )
        tiles = []
        for third in self._thirds():
            letters = third.replace(" ", "␣")
            lines = tuple(" ".join(letters[at : at + 3]) for at in range(0, len(letters), 3))
            tiles.append(Tile(letters) if len(letters) == 1 else Tile("", lines))
        return tuple(tiles)

    def _take(self, third: str) -> Next:
        if len(third) > 1:
            self.shown = third
        elif third == FINISH and self.shown != COMMANDS:
            self.shown = COMMANDS
        elif third == FINISH:
            return self._finish()
        elif third == MORE:
            self.shown = OTHERS
        else:
            self.text = self.text[:-1] if third == RUB_OUT else self._with(third)
            return self._start_letter()
        return None

    def _with(self, letter: str) -> str:
        if len(self.text) >= LONGEST_SPELT:
            return self.text
        return (self.text + (letter.lower() if self.text[-1:].isalpha() else letter)).lstrip()

    def _start_letter(self) -> Next:
        self.shown = LETTERS
        return None

    def _finish(self) -> Next:
        self._start_letter()
        return self.named(self.text) if self.text else self.parent


class SpellInitials(Spell):
    """The third letter finishes."""

    def screen(self) -> Screen:
        initials = " ".join(self.text.ljust(INITIALS, "_"))
        return super().screen()._replace(title=say("Initials: {letters}", letters=initials))

    def board(self) -> Board:
        return replace(super().board(), headline=self.screen().title)

    def game_on_show(self) -> None:
        return None

    def _with(self, letter: str) -> str:
        return (self.text + letter).lstrip()[:INITIALS]

    def _take(self, third: str) -> Next:
        to = super()._take(third)
        if to is None and len(self.text) == INITIALS:
            to, self.text = self._finish(), ""  # to start again if they are refused
        return to


class _SeatList(Menu):
    heading = lazy_text("Seats, clockwise")

    def __init__(self, parent: Scene, game: "GameScenes") -> None:
        super().__init__(parent.context, parent)
        self.game = game

    def open_seat(self, seat: Seat) -> Next:
        raise NotImplementedError

    def seat_items(self) -> list[Item]:
        view = self.context.view

        def note(seat: Seat) -> str:
            if seat.id in view.presence.away:
                return say("away")
            return say("bot") if seat.bot else self.game.seat_note(self.context, seat)

        return [
            Item(tagged(seat), partial(self.open_seat, seat), note(seat)) for seat in view.seats
        ]

    def game_items(self, seat: Seat) -> list[Item]:
        commands = [] if seat.bot else self.game.seat_commands(self.context, seat)
        return [Item(label, partial(self.do, command)) for label, command in commands]

    def do(self, command: Command) -> Next:
        return self if self.context.send(command) else None

    def pick_newcomer(self, named: Named) -> Next:
        return pick_name(self, named, seat_name(self.context.table.next_guest))

    def name_items(self, seat: Seat) -> list[Item]:
        def rename(name: str | None) -> Next:
            if to := self.do(Rename(seat.id, name)):
                self.at += 1  # ready to name the next seat
            return to

        def pick() -> Next:
            if seat.kind is SeatKind.GUEST:
                return pick_name(self, rename, None)
            return pick_name(self, rename, symbol_name(seat.symbol), seat_name(seat))

        return [] if seat.bot else [Item(say("Change name"), pick)]


class SeatsInLobby(_SeatList):
    def items(self) -> Sequence[Item]:
        items = self.seat_items()
        if len(items) < MAX_SEATS:
            items.append(Item(say("Add a player"), lambda: self.pick_newcomer(self._add)))
            if self.context.view.takes_bots:
                items.append(Item(say("Add a bot"), partial(self.do, AddBot())))
        return [*items, Item(say("Done"), self.on_back)]

    def open_seat(self, seat: Seat) -> Next:
        items = self.name_items(seat) + self.game_items(seat)
        if seat.id in self.context.view.may_leave:
            items.append(Item(say("Remove"), partial(self.do, Leave(seat.id))))
        return Choices(self, tagged(seat), items)

    def _add(self, name: str | None) -> Next:
        return self.do(Join(name))


class SeatsInGame(_SeatList):
    """Joining between turns, and taking a break or leaving at any time."""

    def items(self) -> Sequence[Item]:
        view, items = self.context.view, self.seat_items()
        if view.seats_may_change and len(items) < MAX_SEATS:
            items.append(Item(say("Someone joins"), lambda: self.pick_newcomer(self._ask_where)))
            if view.takes_bots:
                items.append(Item(say("A bot joins"), partial(self.send, AddBot())))
        note = "" if view.seats_may_change else say("Join between turns")
        return [*items, Item(say("Back"), self.on_back, note=note)]

    def open_seat(self, seat: Seat) -> Next:
        view, cost = self.context.view, say(self.game.if_away)
        away, playing = view.presence.away.get(seat.id), not (seat.bot or view.outcome)

        def item(label: str, command: Command, note: str = "") -> Item:
            return Item(label, partial(self.send, command), note=note)

        items = [item(say("Back in the game"), ComeBack(seat.id))] if away else []
        if seat.id in view.presence.slow:
            items.append(item(say("Go on without them"), GoOnWithout(seat.id)))
        items += self.game_items(seat)
        if playing and away != "gone":
            items.append(item(say("Leave the game"), Quit(seat.id), cost))
        elif seat.id in view.may_leave:
            items.append(item(say("Leave the game"), Leave(seat.id)))
        items += self.name_items(seat)
        if playing and not away:
            items.append(item(say("Take a break"), TakeBreak(seat.id), cost))
        return Choices(self, tagged(seat), items)

    def _ask_where(self, name: str | None) -> Next:
        seats = self.context.view.seats
        if len(seats) == 1:
            return self.send(Join(name))
        items = [Item(tagged(seat), partial(self.send, Join(name, seat.id))) for seat in seats]
        return Choices(self, say("To the left of whom?"), items, at=len(seats) - 1)
