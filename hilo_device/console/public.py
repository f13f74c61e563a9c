"""Completes a scene's screen, board and lamps with what all scenes share, such as faults."""

from hilo_device.console.board import Board
from hilo_device.console.context import Context
from hilo_device.console.scene import GameScene, Scene
from hilo_device.console.screens import Screen
from hilo_device.engine.rules import changed
from hilo_device.hal.events import BUTTONS, Button
from hilo_device.hal.faults import Part
from hilo_device.texts.faults import fault_line
from hilo_device.texts.seats import shown_seat
from hilo_device.words import language, say


def screen(scene: Scene) -> Screen:
    context, badges = scene.context, []
    if Part.STORAGE in context.faults:
        badges.append(say("Unsaved"))
    if context.faults.keys() - {Part.STORAGE}:
        badges.append("!")
    if context.view.asking:
        badges.append(say("Seat?"))
    if (game := context.game) and scene.game_on_show():
        badges += game.badges(context)
    own, waiting = scene.screen(), ""
    if isinstance(scene, GameScene):
        countdowns = context.view.presence.countdowns
        # The header is left to whoever else is using the buttons.
        if own.who in ("", *map(context.tag, countdowns)) or not countdowns:
            waiting = _waiting(context, brief=True)
        else:
            badges.append(f"…{max(countdowns.values())}")
    return own._replace(
        has_menu=scene.has_menu and not scene.hold_peeks,
        notice=context.notice or waiting,
        badges=tuple(badges),
    )


def board(scene: Scene, keys: tuple[str, str, str]) -> Board:
    context, own, shown = scene.context, scene.board(), scene.game_on_show()
    view, labels = context.view, context.settings.labels
    asked = [say("A phone asks for a seat: see the menu")] if view.asking else []
    # With phones in play, a notice outranks a game's hint. Anything else sends it to the foot.
    is_hint = (isinstance(scene, GameScene) or scene.is_ending) and not (own.result or own.choices)
    needed = "" if is_hint and view.on_phones else own.detail
    detail = context.notice or _waiting(context) or needed or context.tv_notice or own.detail
    told = [context.tv_notice] if context.tv_notice not in ("", detail) else []
    full = changed(
        own,
        detail=detail,
        keys=keys,
        game=shown,
        buttons=(labels.lower, labels.guess, labels.higher),
        seats={} if own.demo else {seat.id: shown_seat(seat) for seat in (*view.seats, *view.away)},
        status=(*(fault_line(*each, labels) for each in context.faults.items()), *asked, *told),
        away=frozenset(() if own.demo else view.presence.away),
        language=language(),
        invitation=None if shown or own.demo else context.phones.invitation,
        demo=own.demo or context.demo,
    )
    if shown and (
        away := [context.name(seat.id) for seat in view.seats if seat.id in view.presence.away]
    ):
        full = changed(full, status=(*full.status, say("Away: {names}", names=", ".join(away))))
    game = context.game
    return game.complete_board(context, full) if game and shown and not own.demo else full


def _waiting(context: Context, brief: bool = False) -> str:
    """Whom play is waiting for, if their phone is gone or they are away."""
    presence = context.view.presence
    if presence.countdowns:
        names, left = (
            ", ".join(map(context.name, presence.countdowns)),
            max(presence.countdowns.values()),
        )
        if brief:
            return say("{seconds} s, no phone: {names}", names=names, seconds=left)
        return say("No phone: {names}. Play goes on in {seconds} s.", names=names, seconds=left)
    if presence.needed:
        return (
            say("Waiting for players")
            if brief
            else say("Play waits until someone comes back or joins.")
        )
    return ""


def lamps(scene: Scene, keys: tuple[str, str, str]) -> frozenset[Button]:
    """The buttons to light: those that do something now, unless the scene chooses."""
    if scene.lamps is not None:
        return scene.lamps
    live = (*keys, scene.may_peek, scene.may_go_back)
    return frozenset(button for button, lit in zip(BUTTONS, live, strict=True) if lit)
