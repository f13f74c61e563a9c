"""The owner's commands, and the statistics and house records that the owner sees."""

from collections.abc import Iterable
from enum import Enum
from random import randrange
from typing import Any

from hilo_device.frozen import FrozenStruct
from hilo_device.registry import KINDS
from hilo_device.schema import Mistake
from hilo_device.settings import overrides
from hilo_device.settings.model import declared
from hilo_device.table.change import Change, Command
from hilo_device.table.commands import OWNER, BaseReason, Reason, Refusal, Role, require
from hilo_device.table.ending import close_game
from hilo_device.table.game_logic import logic_of
from hilo_device.table.groups import night_in_doubt, start_night
from hilo_device.table.house_records import Records
from hilo_device.table.nights import MOST_FAULTS, Night, NightFault
from hilo_device.table.notes import Notes
from hilo_device.table.state import TableState

OUTLAST_A_WIPE = ("settings", "pin", "wrong_pins", "place", "home_id", "reset_pin_obeyed")


class ChangeSetting(Command):
    """`key` is as in hilo.toml, such as "sound.mute", and the value is checked as it is there."""

    roles = (Role.OWNER, Role.BUTTONS)

    key: str
    value: Any

    def apply(self, change: Change) -> None:
        from hilo_device.settings.parsing import checked_value  # slow to import, so loaded late

        state = change.state
        owner = change.actor.role is Role.OWNER
        setting = declared(self.key)
        require(owner or (setting and setting.anyone), Reason.NOT_ALLOWED)
        try:
            value = checked_value(state.settings, self.key, self.value)
        except Mistake as mistake:
            raise Refusal(_reason_for(mistake)) from None
        file = state.file_settings
        changes = overrides.with_change(file, state.notes.settings, self.key, value)
        change.note(settings=changes)
        change.update(settings=overrides.applied(file, changes))


def _reason_for(mistake: Mistake) -> BaseReason:
    clashes = (logic_of(kind).clashing_settings.get(mistake.keys) for kind in KINDS)
    return next(filter(None, clashes), Reason.BAD_SETTING)


class NewNight(Command):
    roles = (Role.OWNER,)

    def apply(self, change: Change) -> None:
        start_night(change)


class ForgetEveryone(Command):
    """Close the game, and keep only the owner's own notes. The caller erases the stored games."""

    roles = (Role.OWNER,)

    def apply(self, change: Change) -> None:
        close_game(change)
        notes = change.state.notes
        kept = Notes(**{field: getattr(notes, field) for field in OUTLAST_A_WIPE})
        change.update(notes=kept, lobby=None, ended=None)


class NoteFaults(Command):
    roles = (Role.BOT,)

    faults: tuple[NightFault, ...]

    def apply(self, change: Change) -> None:
        night = change.state.notes.tonight
        faults = (*night.faults, *unnoted(change.state, self.faults))
        change.note(tonight=night._replace(faults=faults))


def unnoted(state: TableState, faults: Iterable[NightFault]) -> tuple[NightFault, ...]:
    """Those to add to tonight's figures. Each is stored once, however often it comes and goes.

    None is added until people have played, as with no date the open night may be yesterday's.
    """
    night = state.notes.tonight
    if state.paused or not (state.play or night.total):
        return ()
    new = tuple(fault for fault in faults if fault not in night.faults)
    return new[: max(0, MOST_FAULTS - len(night.faults))]


class OpenGame(Enum):
    """Where the game in play stands in the figures."""

    UNPLAYED = "unplayed"  # no turn or round yet, so it belongs to no night
    TONIGHT = "tonight"  # it will be counted when it ends
    EARLIER = "earlier"  # a new night began during it, and the old one has counted it


class Figures(FrozenStruct):
    nights: tuple[Night, ...]  # tonight, with its leaders as champions, and then each night before
    records_tonight: Records
    records: Records
    open_game: OpenGame | None
    names: tuple[str, ...] = ()  # all that a screen could show
    struck: tuple[str, ...] = ()
    # With no true date, a night stays open after the table is switched off, though it may be over.
    left_open: bool = False

    @property
    def last_night(self) -> int | None:
        """Where it is in `nights`."""
        if self.left_open:
            return 0
        return 1 if len(self.nights) > 1 else None

    @property
    def opens_on(self) -> int:
        """The night that the owner sees first: tonight once it has a game, and else last night."""
        playing = self.nights[0].total or self.open_game is OpenGame.TONIGHT
        return 0 if playing else self.last_night or 0


def figures(state: TableState) -> Figures:
    from hilo_device.table.regulars import known_names  # not needed for the first frame

    if state.play and state.play.game.over:
        # A finished game should show in the figures at once. Close only a copy of it, because
        # the players may still undo their last move.
        copy = Change(state, OWNER, randrange, 0)
        close_game(copy)
        state = copy.state
    notes = state.notes
    nights = notes.tonight._replace(champions=notes.standings.champions()), *notes.past_nights
    records = notes.records_tonight, notes.records
    names = tuple(known_names(state)), notes.struck
    left_open = night_in_doubt(state) and notes.tonight.total > 0
    return Figures(nights, *records, _open_game(state), *names, left_open)


def _open_game(state: TableState) -> OpenGame | None:
    if state.play is None:
        return None
    if state.notes.counted.open_game:
        return OpenGame.EARLIER
    return OpenGame.TONIGHT if state.play.game.last else OpenGame.UNPLAYED
