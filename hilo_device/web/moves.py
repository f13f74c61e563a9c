"""A phone's move, as a command to the table. A page knows a seat by its symbol."""

from hilo_device.engine.rules import MAX_SEATS
from hilo_device.link import Json
from hilo_device.table import phones
from hilo_device.table.change import Command
from hilo_device.table.commands import Actor, Reason, Refusal, Role, require
from hilo_device.table.ending import Rematch, Undo
from hilo_device.table.groups import SameGroup
from hilo_device.table.seating import Leave
from hilo_device.web.games import PAGES
from hilo_device.web.messages import PhoneMove
from hilo_device.web.questions import Order, Shown, field, one_of, optional

AT_ANY_STEP = ("go-on", "points", "stand")  # they mean the same however the game has moved on


def order_for(question: PhoneMove, shown: Shown) -> Order:
    """The server vouches for `phone`, `code` and `host`. `move` is as the page sent it."""
    phone, code, move = question.phone, question.code, question.move
    guest = Actor(Role.GUEST, phone=phone)
    match move.get("do"):
        case "arrive":
            return Order(guest, phones.Arrive(code, move.get("board") is True))
        case "sit":
            name, new_group = optional(move, "name", str), move.get("newGroup") is True
            return Order(guest, phones.Sit(code, name, _seat(move, "seat", shown), new_group))
    if (seat := shown.views.phones.get(phone)) is None:
        raise Refusal(Reason.NO_SUCH_SEAT)
    command = _command(move, seat, question.host, shown)
    step = None if move["do"] in AT_ANY_STEP else field(move, "step", int)
    return Order(Actor(Role.SEAT, seat, phone), command, step)


def _command(move: Json, seat: str, is_host: bool, shown: Shown) -> Command:
    view = shown.views.public
    match move.get("do"):
        case "undo":
            return Undo()
        case "go-on":
            return SameGroup()
        case "stand":
            return phones.FreeSeat(seat)
        case "leave":
            return Leave(seat) if view.in_play and not view.outcome else phones.RemoveSeat(seat)
        case "start" | "rematch" | "add-seat" | "remove-seat" if not is_host:
            raise Refusal(Reason.NOT_ALLOWED)
        case "start":
            page = PAGES[one_of(move, "game", PAGES)]
            settings = page.with_choices(shown.settings, field(move, "choices", dict))
            start = page.start(settings, _seat(move, "dealer", shown))
            return phones.StartGame(page.kind, start, one_of(move, "bots", range(MAX_SEATS)))
        case "rematch":
            return Rematch()
        case "add-seat":
            return phones.AddSeat()
        case "remove-seat" if other := _seat(move, "seat", shown):
            require(other not in view.on_phones, Reason.NOT_YOUR_SEAT)
            return phones.RemoveSeat(other)
    if view.in_play is None:
        raise Refusal(Reason.NOT_NOW)
    return PAGES[view.in_play.kind].command(move, seat, is_host)


def _seat(move: Json, key: str, shown: Shown) -> str | None:
    if (symbol := optional(move, key, int)) is None:
        return None
    for seat in shown.views.public.gathered:
        if seat.symbol == symbol:
            return seat.id
    raise Refusal(Reason.NO_SUCH_SEAT)
