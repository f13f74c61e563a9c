"""At the buttons: answering a phone that asks for a seat, and shutting a meddler out."""

from collections.abc import Sequence
from functools import partial

from hilo_device.console.dialogs import Ask, Menu, Title
from hilo_device.console.scene import Item, Next, Scene
from hilo_device.console.screens import Poster, tagged
from hilo_device.table.notes import SeatRequest
from hilo_device.table.phones import AnswerRequest, ShutOut
from hilo_device.words import lazy_text, say


def request_items(menu: Scene) -> list[Item]:
    context = menu.context
    return [
        Item(
            say("Seat: {name}?", name=context.name(request.seat)),
            partial(GiveSeat, menu, request),
            note=say("A phone asks for this seat"),
        )
        for request in context.view.asking
        if request.seat
    ]


def shut_out_items(menu: Scene) -> list[Item]:
    """It goes last in the menu, so that it is one press up from the top."""
    item = Item(
        say("Block a phone"), partial(WhichPhone, menu), note=say("Also changes the join code")
    )
    return [item] if menu.context.table.visitors else []


class GiveSeat(Ask):
    def __init__(self, menu: Scene, request: SeatRequest) -> None:
        assert request.seat
        context, self.request = menu.context, request
        text = say("Is this really {name}?", name=context.name(request.seat))
        title, poster = Title(say("A phone asks for a seat")), Poster(None, say("Allow?"), text)
        super().__init__(context, menu, title, poster, partial(self._answer, True))

    def on_arrow(self, step: int) -> Next:
        return self._answer(False) or self.parent

    def _answer(self, yes: bool) -> Next:
        return self.send(AnswerRequest(self.request.id, yes))


class WhichPhone(Menu):
    """The busiest phone comes first. The list stands still, whatever phones do meanwhile."""

    heading = lazy_text("Block which phone?")
    stays_while_used = True

    def __init__(self, menu: Scene) -> None:
        super().__init__(menu.context, menu)
        self.visitors = self.context.table.visitors
        self.seated = frozenset(self.context.table.state.notes.phones)

    def items(self) -> Sequence[Item]:
        items = [
            Item(
                tagged(seat) if seat else say("A phone with no seat"),
                partial(self.send, ShutOut(phone, self.seated)),
                note=say("Most active phone first"),
            )
            for phone, seat in self.visitors
        ]
        return [*items, Item(say("Back"), self.on_back)]
