"""Undo from the buttons. It asks first when the players have learnt something since."""

from hilo_device.console.context import Context
from hilo_device.console.dialogs import Ask, Title, cover_poster
from hilo_device.console.scene import Next, Scene
from hilo_device.console.screens import Poster
from hilo_device.table.ending import Undo
from hilo_device.table.game_logic import UndoStep
from hilo_device.words import say


def label(context: Context) -> str:
    if isinstance(step := context.view.undo, UndoStep):
        return say(step.what.label)
    instead = _instead(context)
    return instead[0] if instead else say("Undo")


def undo(context: Context, here: Scene) -> Next:
    step = context.view.undo
    if not isinstance(step, UndoStep):
        if instead := _instead(context):
            return instead[1]
    elif step.recorded and context.game:
        words = step.what
        poster = Poster(cover_poster(context.game.kind).icon, say("Undo?"), say(words.warning))
        return Ask(context, here, Title(say(words.question)), poster, lambda: here.send(Undo()))
    return here.send(Undo())


def _instead(context: Context) -> tuple[str, Next] | None:
    game = context.game
    return game.instead_of_undo(context) if game else None
