"""Turns a page's message into a command for the table. A game's own are in its `phone.py`."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from hilo_device.engine.rules import MAX_SEATS
from hilo_device.settings.overrides import with_value
from hilo_device.table import phones, presence
from hilo_device.table.change import Command
from hilo_device.table.commands import Actor, Reason, Refusal, Role, require
from hilo_device.table.ending import EndGame, Rematch, Undo
from hilo_device.table.groups import SameGroup
from hilo_device.table.regulars import SignRecord
from hilo_device.web.game_page import (
    PageCommand,
    Sender,
    checked,
    game_pages,
    lobby_choices,
    seat_with,
)
from hilo_device.web.messages import PhoneMove
from hilo_device.web.questions import Order, Shown


class _Named(Struct):
    do: str


class _Numbered(Struct):
    step: int  # of the view that the page had drawn


class _Arrive(Struct):
    board: bool = False


class _Sit(Struct, rename="camel"):
    name: str | None = None
    seat: int | None = None  # the symbol of a seat to take over
    new_group: bool = False


class _Undo(PageCommand, frozen=True):
    def for_table(self, sender: Sender) -> Command:
        return Undo()


class _GoOn(PageCommand, frozen=True):
    never_late = True

    def for_table(self, sender: Sender) -> Command:
        return SameGroup()


class _Break(PageCommand, frozen=True):
    never_late = True

    def for_table(self, sender: Sender) -> Command:
        return presence.TakeBreak(sender.seat)


class _Back(PageCommand, frozen=True):
    never_late = True

    def for_table(self, sender: Sender) -> Command:
        return presence.ComeBack(sender.seat)


class _GoOnWithout(PageCommand, frozen=True):
    seat: int  # its symbol

    def for_table(self, sender: Sender) -> Command:
        return presence.GoOnWithout(seat_with(self.seat, sender.shown))


class _Leave(PageCommand, frozen=True):
    never_late = True

    def for_table(self, sender: Sender) -> Command:
        view = sender.shown.views.public
        playing = view.in_play and not view.outcome
        return presence.Quit(sender.seat) if playing else phones.RemoveSeat(sender.seat)


class _Sign(PageCommand, frozen=True):
    never_late = True

    initials: str | None

    def for_table(self, sender: Sender) -> Command:
        return SignRecord(sender.seat, self.initials)


class _Rename(PageCommand, frozen=True):
    never_late = True

    name: str

    def for_table(self, sender: Sender) -> Command:
        return phones.RenameSeat(sender.seat, self.name)


class _Start(PageCommand, frozen=True):
    game: str
    choices: dict[str, bool | int | str]
    bots: Annotated[int, Meta(ge=0, lt=MAX_SEATS)]
    first: int | None = None  # the symbol of the seat that begins

    def for_table(self, sender: Sender) -> Command:
        require(self.game in game_pages(), Reason.NOT_ALLOWED)
        page, settings = game_pages()[self.game], sender.shown.settings
        choices = lobby_choices(page, settings)
        for key, value in self.choices.items():
            require(_is_among(value, choices.get(key, [])), Reason.NOT_ALLOWED)
            settings = with_value(settings, key, value)
        first = None if self.first is None else seat_with(self.first, sender.shown)
        start = page.start(settings, first)
        return phones.StartGame(self.game, start, self.bots)


class _Rematch(PageCommand, frozen=True):
    def for_table(self, sender: Sender) -> Command:
        return Rematch()


class _AddSeat(PageCommand, frozen=True):
    def for_table(self, sender: Sender) -> Command:
        return phones.AddSeat()


class _RemoveSeat(PageCommand, frozen=True):
    seat: int  # its symbol

    def for_table(self, sender: Sender) -> Command:
        return phones.RemoveSeat(seat_with(self.seat, sender.shown))


class _End(PageCommand, frozen=True):
    never_late = True

    def for_table(self, sender: Sender) -> Command:
        return EndGame()


class _NewGroup(PageCommand, frozen=True):
    def for_table(self, sender: Sender) -> Command:
        return phones.StartNewGroup()


class _GiveSeat(PageCommand, frozen=True):
    never_late = True

    request: str
    yes: bool

    def for_table(self, sender: Sender) -> Command:
        return phones.AnswerRequest(self.request, self.yes)


_COMMANDS: dict[str, type[PageCommand]] = {
    "undo": _Undo,
    "go-on": _GoOn,
    "break": _Break,
    "back": _Back,
    "go-on-without": _GoOnWithout,
    "leave": _Leave,
    "sign": _Sign,
    "rename": _Rename,
    "start": _Start,
    "rematch": _Rematch,
    "end": _End,
    "new-group": _NewGroup,
    "give-seat": _GiveSeat,
    "add-seat": _AddSeat,
    "remove-seat": _RemoveSeat,
}


def order_for(question: PhoneMove, shown: Shown) -> Order:
    """Raises `Refusal` for a message that is malformed, or that this phone may not send."""
    phone, message = question.phone, question.move
    name, guest = checked(message, _Named).do, Actor(Role.GUEST, phone=phone)
    if name == "arrive":
        return Order(guest, phones.Arrive(question.code, checked(message, _Arrive).board))
    if name == "withdraw":
        return Order(guest, phones.Withdraw())
    if name == "sit":
        sit = checked(message, _Sit)
        taken = None if sit.seat is None else seat_with(sit.seat, shown)
        return Order(guest, phones.Sit(question.code, sit.name, taken, sit.new_group))
    if (seat := shown.views.phones.get(phone)) is None:
        raise Refusal(Reason.NO_SUCH_SEAT)
    if (shape := _commands_now(shown).get(name)) is None:
        raise Refusal(Reason.NOT_NOW)
    command = checked(message, shape).for_table(Sender(seat, shown))
    step = None if shape.never_late else checked(message, _Numbered).step
    return Order(Actor(Role.SEAT, seat, phone), command, step)


def _commands_now(shown: Shown) -> dict[str, type[PageCommand]]:
    play = shown.views.public.in_play
    commands: dict[str, type[PageCommand]] = {}
    for kind, page in game_pages().items():
        commands |= page.lobby_commands
        if play and play.kind == kind:
            commands |= page.commands
    return commands | _COMMANDS


def _is_among(value: object, choices: list[Any]) -> bool:
    """Compares types too, because in Python `False == 0`."""
    return any(value == choice and type(value) is type(choice) for choice in choices)
