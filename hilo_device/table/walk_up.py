"""Starting a game at one press, for someone who is walking past."""

from hilo_device.table import authority, people
from hilo_device.table.change import Change, Command
from hilo_device.table.commands import Role
from hilo_device.table.groups import NewGroup
from hilo_device.table.phones import StartGame
from hilo_device.table.state import Lobby


class WalkUp(Command):
    """Seat one unnamed guest, who is none of the last group, and apply the game's own `start`.

    While that group's phones are connected it starts for them, as they would lose their seats.
    """

    roles = (Role.BUTTONS,)

    kind: str
    start: Command

    def apply(self, change: Change) -> None:
        if change.state.play:
            NewGroup().apply(change)
        if authority.anyone_connected(change.state):
            StartGame(self.kind, self.start).apply(change)
            return
        beside_group = change.state._replace(lobby=Lobby(self.kind, change.state.notes.group))
        change.update(lobby=Lobby(self.kind, (people.next_guest(beside_group),)))
        self.start.apply(change)
