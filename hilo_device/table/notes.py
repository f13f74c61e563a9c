"""What the table remembers from one game to the next, and how that is stored."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated, Any, Literal, NamedTuple, Self, get_args

import msgspec

from hilo_device.engine.rules import MAX_SEATS
from hilo_device.frozen import FrozenStruct
from hilo_device.table.house_records import Records
from hilo_device.table.nights import Counted, LastSip, Moment, Night
from hilo_device.table.seats import Name, Seat

Unit = Literal["sips", "points"]
Venue = Literal["", "asking", "bar", "home"]  # "" has never been asked, as in the simulator
HexDigits = Annotated[str, msgspec.Meta(pattern="^[0-9a-f]*$")]


class PinHash(FrozenStruct):
    salt: str
    hash: str


class Tie(NamedTuple):
    """A phone that may take no other seat in the game in play."""

    phone: str
    seat: Name
    deal: int = 0  # only until the card of this number is played; 0 is for the whole game


class Notes(FrozenStruct, rename="kebab"):
    """Each field is stored as one note, under its name with hyphens."""

    settings: Mapping[str, Any] = {}  # those made on the device
    pin: PinHash | None = None
    wrong_pins: int = 0
    place: Venue = ""  # the answer to the first start's question
    home_id: HexDigits = ""  # tells tables with no PIN apart
    reset_pin_obeyed: bool = False  # until the table starts without that setting
    running: float = 0.0  # the table's running time, stored now and then while a night lasts
    played: Moment | None = None  # the last move, until six idle hours have ended its night
    night: int = 0
    tonight: Night = Night()
    counted: Counted = Counted()
    past_nights: tuple[Night, ...] = ()  # the latest first
    group: tuple[Seat, ...] = ()  # the people who played last
    people: tuple[Seat, ...] = ()  # everyone who is on the tab, or has chosen points
    unit: Unit | None = None  # chosen for the whole of the game in play
    points: frozenset[Name] = frozenset()  # seats that chose points
    tab: Mapping[Name, int] = {}  # tonight's sips by seat, from games that have been put away
    last_sips: Mapping[Name, LastSip] = {}  # by seat, the game in play included
    records_tonight: Records = msgspec.field(default_factory=dict)
    records: Records = msgspec.field(default_factory=dict)
    struck: tuple[str, ...] = ()  # the keys of names that may hold no record
    phones: Mapping[str, Name] = {}  # seats, by the hash of a token, in the order they sat
    ties: frozenset[Tie] = frozenset()
    phone_code: str = ""  # empty while phones are off
    boards: tuple[str, ...] = ()  # the hashes of browsers that show the board page
    outdated: Mapping[str, Any] = {}  # until `upgrade` has read them

    @classmethod
    def from_stored(cls, stored: Mapping[str, Any]) -> Self:
        """Each note is checked alone, so one that is malformed costs only itself."""
        found = {}
        for field in _STORED:
            if (value := stored.get(field.encode_name)) is not None:
                with suppress(msgspec.ValidationError):
                    found[field.name] = msgspec.convert(value, field.type, str_keys=True)
        if stored.get("place") not in (None, *get_args(Venue)):
            found["place"] = "asking"  # never assume that a table needs no PIN
        found["group"] = found.get("group", ())[:MAX_SEATS]
        for name in ("records", "records_tonight"):
            found[name] = {feat: best for feat, best in found.get(name, {}).items() if best}
        return cls(**found, outdated={k: stored[k] for k in _OUTDATED if stored.get(k) is not None})

    def changes_since(self, old: Self) -> dict[str, Any]:
        """The notes to store, as JSON. An outdated note that has been read becomes None."""
        changes = dict.fromkeys(old.outdated.keys() - self.outdated.keys())
        for field in _STORED:
            if (value := getattr(self, field.name)) != getattr(old, field.name):
                in_order = sorted(value) if isinstance(value, frozenset) else value
                changes[field.encode_name] = msgspec.to_builtins(in_order)
        return changes


_STORED = [field for field in msgspec.structs.fields(Notes) if field.name != "outdated"]
_OUTDATED = ("seats", "ruled-off", "reading", "played-at", "played-at-is-true")
