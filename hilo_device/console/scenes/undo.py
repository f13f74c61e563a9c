"""Undo from the buttons. It asks first when the players have learnt something since."""

from typing import NamedTuple

from hilo_device.console.context import Context
from hilo_device.console.dialogs import Ask, Title, cover_poster
from hilo_device.console.scene import Next, Scene
from hilo_device.console.screens import Poster
from hilo_device.table.ending import Undo
from hilo_device.table.game_logic import Undoable, UndoStep
from hilo_device.words import lazy_text, say


class UndoWords(NamedTuple):
    label: str
    done: str
    question: str = ""
    warning: str = ""


WORDS = {
    Undoable.GUESS: UndoWords(lazy_text("Undo the guess"), lazy_text("Undone: the guess")),
    Undoable.ANSWER: UndoWords(
        lazy_text("Undo the answer"),
        lazy_text("Undone: the answer"),
        lazy_text("Undo the answer?"),
        lazy_text("The record will say so."),
    ),
    Undoable.REAL_TURN: UndoWords(
        lazy_text("Undo the turn"),
        lazy_text("Undone: the turn"),
        lazy_text("Undo the turn?"),
        lazy_text("The dealer must draw again."),
    ),
    Undoable.CARD: UndoWords(
        lazy_text("Undo the card"),
        lazy_text("Undone: the card"),
        lazy_text("Undo the card?"),
        lazy_text("Its count is taken back too."),
    ),
    Undoable.TURN: UndoWords(
        lazy_text("Undo the turn"),
        lazy_text("Undone: the turn"),
        lazy_text("Undo the turn?"),
        lazy_text("It starts again with a fresh card."),
    ),
    Undoable.RECOUNT: UndoWords(lazy_text("Undo the recount"), lazy_text("Undone: the recount")),
    Undoable.ENDING: UndoWords(lazy_text("Undo the ending"), lazy_text("Undone: the ending")),
    Undoable.BET: UndoWords(lazy_text("Undo the bet"), lazy_text("Undone: the bet")),
    Undoable.LOCK: UndoWords(lazy_text("Undo the lock"), lazy_text("Undone: the lock")),
    Undoable.REFILL: UndoWords(lazy_text("Undo the refill"), lazy_text("Undone: the refill")),
    Undoable.JOINING: UndoWords(lazy_text("Undo the new seat"), lazy_text("Undone: the new seat")),
    Undoable.LEAVING: UndoWords(lazy_text("Undo the leaving"), lazy_text("Undone: the leaving")),
}


def label(context: Context) -> str:
    if isinstance(step := context.view.undo, UndoStep):
        return say(WORDS[step.what].label)
    instead = _instead(context)
    return instead[0] if instead else say("Undo")


def undo(context: Context, here: Scene) -> Next:
    step = context.view.undo
    if not isinstance(step, UndoStep):
        if instead := _instead(context):
            return instead[1]
    elif step.recorded and context.game:
        words = WORDS[step.what]
        poster = Poster(cover_poster(context.game.kind).icon, say("Undo?"), say(words.warning))
        return Ask(context, here, Title(say(words.question)), poster, lambda: here.send(Undo()))
    return here.send(Undo())


def _instead(context: Context) -> tuple[str, Next] | None:
    game = context.game
    return game.instead_of_undo(context) if game else None
