"""Which scene comes next. It follows from the table's view, so no scene is ever stored."""

from hilo_device.console.context import Context, scenes_of
from hilo_device.console.dialogs import Tell
from hilo_device.console.scene import Go, Next, Scene
from hilo_device.console.scenes.switch_on import FirstStart, first_scene
from hilo_device.engine.moves import Closed, Joined, Left
from hilo_device.table.ending import TookBack
from hilo_device.table.notices import Happening, Notice
from hilo_device.words import say


def follow(context: Context, here: Scene, to: Next) -> Scene:
    """The next scene: `to` if that still applies, and otherwise what the table now calls for."""
    while True:
        showing = _react(context, show_ending=not here.is_ending)
        to = to or here
        if isinstance(to, Scene) and not to.stale:
            return to
        if context.view.first_start:
            to = FirstStart(context)
        elif to in (Go.MENU, Go.UNDO):
            from hilo_device.console.scenes import menu  # not needed for the first frame

            to = menu.TableMenu(context, here) if to is Go.MENU else menu.undo(here)
        elif game := context.game:
            to = showing or game.scene(context, resuming=to is Go.RESUME)
        else:
            to = showing or first_scene(context)


def _react(context: Context, show_ending: bool) -> Scene | None:
    """Announce the new events, and give the scene that shows them, if there is one."""
    events, context.events = context.events, []
    game = context.game
    showing: Scene | None = None
    for event in events:
        match event:
            case Joined(player) if game:
                context.announce(say("{name} joined", name=context.name(player)))
            case Left(player) if game:
                context.announce(say("{name} left", name=context.name(player)))
            case Notice():
                context.tell_room(event)
                if event.what in (Happening.SAT, Happening.SEAT_ASKED):
                    context.sound("turn")
            case TookBack(step):
                context.announce(say(step.what.done), "pass" if step.recorded else None)
            case Closed() if context.view.ended and show_ending:
                showing = scenes_of(context.view.ended).ending(context)
            case _ if game:
                showing = game.react(context, event) or showing
    if isinstance(showing, Tell):
        context.notice = ""  # a notice would cover the title of what the players must read
    return showing
