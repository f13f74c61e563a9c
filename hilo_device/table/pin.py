"""The owner's PIN: there is no default, it is stored hashed, and wrong tries are slowed.

A real table plays nothing until it has a PIN, or has been told that it is at home and needs none.
A bar that has lost its PIN plays on, but keeps the owner's menu shut until `reset_pin`.
"""

import math
import re

from msgspec.structs import replace

from hilo_device.table.change import Change, Command
from hilo_device.table.commands import Event, Reason, Refusal, Role, require
from hilo_device.table.notes import PinHash
from hilo_device.table.owner import ChangeSetting
from hilo_device.table.state import TableState

ROUNDS = 20_000  # of PBKDF2; no number would protect four digits from a thief of the SD card
FREE_TRIES = 2
FIRST_WAIT, LONGEST_WAIT = 15, 3600


class PinTried(Event):
    right: bool


class TryPin(Command):
    """A wrong PIN is accepted too, as the try must be stored. `PinTried` says which it was."""

    roles = (Role.BUTTONS,)

    pin: str

    def apply(self, change: Change) -> None:
        notes = change.state.notes
        if notes.pin is None:
            raise Refusal(Reason.NOT_NOW)
        require(not seconds_to_wait(change.state, change.now), Reason.PIN_WAIT)
        right = _hashed(self.pin, notes.pin.salt) == notes.pin
        change.note(wrong_pins=0 if right else notes.wrong_pins + 1)
        change.update(pin_tried_at=change.now)
        change.events.append(PinTried(right))


class SetPin(Command):
    """Set the PIN. Anyone at the buttons may set the first, but only the owner may change it."""

    roles = (Role.OWNER, Role.BUTTONS)

    pin: str

    def apply(self, change: Change) -> None:
        require(change.actor.role is Role.OWNER or not is_locked(change.state), Reason.NOT_ALLOWED)
        require(may_choose(self.pin), Reason.BAD_SETTING)
        salt = f"{change.randrange(2**128):032x}"
        change.note(pin=_hashed(self.pin, salt), wrong_pins=0, place="bar")


class ChooseHome(Command):
    """Go without a PIN. Only the first start offers this."""

    roles = (Role.BUTTONS,)

    def apply(self, change: Change) -> None:
        require(change.state.notes.place == "asking", Reason.NOT_NOW)
        change.note(place="home", home_id=f"{change.randrange(2**24):06x}")


def is_locked(state: TableState) -> bool:
    """Whether the owner's menu needs a PIN, even one that has been lost."""
    return state.notes.pin is not None or state.notes.place == "bar"


def is_lost(state: TableState) -> bool:
    return is_locked(state) and state.notes.pin is None


def may_choose(pin: str) -> bool:
    """Any four digits but 0000, which a guest would enter just by tapping the GUESS button."""
    return bool(re.fullmatch("[0-9]{4}", pin)) and pin != "0000"


def start_up(change: Change, real: bool) -> None:
    """Obey `reset_pin`, and decide whether to ask where the table is."""
    notes, reset = change.state.notes, change.state.settings.owner.reset_pin
    asks = bool(real or notes.place or notes.pin)
    # Reset only once. If the owner forgot to remove `reset_pin` from hilo.toml, anyone could
    # otherwise clear the PIN by restarting the table.
    if reset and not notes.reset_pin_obeyed:
        notes = replace(notes, pin=None, wrong_pins=0, place="")
    if asks and not notes.pin and notes.place not in ("home", "bar"):
        notes = replace(notes, place="asking")
    elif notes.pin and notes.place:
        notes = replace(notes, place="bar")
    change.update(notes=replace(notes, reset_pin_obeyed=reset))


def waits_for_answer(state: TableState, command: Command) -> bool:
    """Whether to refuse a command because the table is still asking if it is in a bar or at home.

    Only an answer, or a change of language, is accepted until then.
    """
    language = isinstance(command, ChangeSetting) and command.key == "language"
    answer = isinstance(command, SetPin | ChooseHome)
    return state.notes.place == "asking" and not (answer or language)


def seconds_to_wait(state: TableState, now: float) -> int:
    wrong = state.notes.wrong_pins - FREE_TRIES
    if wrong <= 0:
        return 0
    wait: int = min(FIRST_WAIT * 2 ** min(wrong - 1, 10), LONGEST_WAIT)
    return max(0, math.ceil(state.pin_tried_at + wait - now))


def _hashed(pin: str, salt: str) -> PinHash:
    import hashlib  # loads OpenSSL, which play never needs

    return PinHash(salt, hashlib.pbkdf2_hmac("sha256", pin.encode(), salt.encode(), ROUNDS).hex())
