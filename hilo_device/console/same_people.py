"""After a pause or a restart, the table asks once whether the same people are here."""

from collections.abc import Callable

from hilo_device.console.board import Board
from hilo_device.console.game_words import seat_names
from hilo_device.console.scene import Nested, Next, Scene
from hilo_device.console.screens import Poster, Screen
from hilo_device.table.groups import SameGroup
from hilo_device.words import key, say


class SamePeople(Nested):
    """Between games. GUESS says yes, which forgets nothing."""

    guarded = True
    repeats = False

    def __init__(self, home: Scene, same: Callable[[], Next], new: Callable[[], Next]) -> None:
        super().__init__(home.context, home)
        self.same, self.new = same, new
        self.names = seat_names(self.context.view.last_group)

    def screen(self) -> Screen:
        poster = Poster(None, say("Same people?"), self.names)
        return Screen(say("Who is playing?"), poster, (key("No, new"), key("Yes"), key("No, new")))

    def board(self) -> Board:
        return Board(say("Are you the people who played last?"), self.names)

    def on_arrow(self, step: int) -> Next:
        return self.new()

    def on_select(self) -> Next:
        self.context.send(SameGroup())
        return self.same()
