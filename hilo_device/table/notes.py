"""What the table remembers from one game to the next, and how that is stored."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated, Any, Literal, NamedTuple, Self, get_args

import msgspec

from hilo_device.engine.rules import MAX_SEATS
from hilo_device.frozen import FrozenStruct
from hilo_device.names import name_key
from hilo_device.table.house_records import Records
from hilo_device.table.nights import Counted, LastSip, Moment, Night
from hilo_device.table.seats import Name, Seat
from hilo_device.table.standings import Standings

Unit = Literal["sips", "points"]
Location = Literal["", "asking", "bar", "home"]  # "" if never asked, as in the simulator
# Why a seat is away: by choice, because its phone went, or because it has left in mid-turn.
Absence = Literal["break", "asleep", "gone"]
# A phone of the last group may come back with the new code. A barred one may not.
ShutOutAs = Literal["last-group", "barred"]
HexDigits = Annotated[str, msgspec.Meta(pattern="^[0-9a-f]*$")]


class PinHash(FrozenStruct):
    salt: str
    hash: str


class Tie(NamedTuple):
    """Binds a phone to a seat whose secrets it may have seen, so that it can take no other."""

    phone: str
    seat: Name
    deal: int = 0  # the tie ends once this deal has been played; with 0 it lasts the game


class SeatRequest(NamedTuple):
    """A phone that waits to sit: for the turn to end, or for a yes if it wants a seat in play."""

    phone: str
    name: Name | None
    seat: Name | None  # to take over; None for a new one

    @property
    def id(self) -> str:
        """For whoever answers it."""
        return self.phone[:12]


class Notes(FrozenStruct, rename="kebab"):
    """Each field is stored as one note, under its name with hyphens."""

    settings: Mapping[str, Any] = {}  # changes made on the device, which override hilo.toml
    pin: PinHash | None = None
    wrong_pins: int = 0
    place: Location = ""  # where the owner said the table is; a bar needs a PIN
    home_id: HexDigits = ""  # random; identifies a table that has no PIN
    reset_pin_obeyed: bool = False  # so that `reset_pin` in hilo.toml acts only once
    running: float = 0.0  # total seconds switched on, saved every few minutes during a night
    played: Moment | None = None  # when the last move was made; None between nights
    night: int = 0  # rises with each new night
    tonight: Night = Night()
    counted: Counted = Counted()
    past_nights: tuple[Night, ...] = ()  # the latest first
    group: tuple[Seat, ...] = ()  # the people who played last
    people: tuple[Seat, ...] = ()  # everyone who is on the tab, or has chosen points
    unit: Unit | None = None  # what the game in play was set up to count in
    points: frozenset[Name] = frozenset()  # seats that chose points
    tab: Mapping[Name, int] = {}  # tonight's sips by seat, from closed games
    last_sips: Mapping[Name, LastSip] = {}  # when each seat last drank
    records_tonight: Records = msgspec.field(default_factory=dict)
    records: Records = msgspec.field(default_factory=dict)
    standings: Standings = Standings()
    initials: Mapping[Name, str] = {}  # by seat, for the last game's records; empty if it skipped
    struck: tuple[str, ...] = ()  # names that the owner has barred, the latest last
    phones: Mapping[str, Name] = {}  # each phone's seat, by the hash of its token, oldest first
    # Phones that missed the start of a game, each with the phones that had sat down after it.
    left_out: Mapping[str, tuple[str, ...]] = {}
    away: Mapping[Name, Absence] = {}  # seats that play goes on without
    requests: tuple[SeatRequest, ...] = ()  # oldest first
    newcomers: tuple[Name, ...] = ()  # seats filled since the game began, earliest first
    added: frozenset[Name] = frozenset()  # seats that phones brought to the game in play
    shut_out: Mapping[str, ShutOutAs] = {}  # by phone, oldest first
    ties: frozenset[Tie] = frozenset()
    phone_code: str = ""  # needed to join by phone; empty while phones are off
    boards: tuple[str, ...] = ()  # the token hashes of browsers that show the board page
    outdated: Mapping[str, Any] = {}  # notes of earlier formats, until `upgrade` has read them

    @classmethod
    def from_stored(cls, stored: Mapping[str, Any]) -> Self:
        """Each note is checked alone, so one that is malformed costs only itself."""
        found = {}
        for field in _STORED:
            if (value := stored.get(field.encode_name)) is not None:
                with suppress(msgspec.ValidationError):
                    found[field.name] = msgspec.convert(value, field.type, str_keys=True)
        if stored.get("place") not in (None, *get_args(Location)):
            found["place"] = "asking"  # never assume that a table needs no PIN
        found["group"] = found.get("group", ())[:MAX_SEATS]
        for name in ("records", "records_tonight"):
            found[name] = {feat: best for feat, best in found.get(name, {}).items() if best}
        return cls(**found, outdated={k: stored[k] for k in _OUTDATED if stored.get(k) is not None})

    @property
    def night_and_group(self) -> tuple[int, int] | None:
        """As an open game's record will number them. None if it was left from an earlier night."""
        group = self.standings.group + (not self.standings.members)
        return (self.tonight.number + 1, group) if self.counted.game_is_tonights else None

    def has_struck(self, name: str) -> bool:
        return name_key(name) in map(name_key, self.struck)

    def request_of(self, phone: str) -> SeatRequest | None:
        return next((request for request in self.requests if request.phone == phone), None)

    def changes_since(self, old: Self) -> dict[str, Any]:
        """The notes to store. An outdated note that has been read becomes None."""
        changes = dict.fromkeys(old.outdated.keys() - self.outdated.keys())
        for field in _STORED:
            if (value := getattr(self, field.name)) != getattr(old, field.name):
                changes[field.encode_name] = (
                    sorted(value) if isinstance(value, frozenset) else value
                )
        return changes


_STORED = [field for field in msgspec.structs.fields(Notes) if field.name != "outdated"]
_OUTDATED = ("seats", "ruled-off", "reading", "played-at", "played-at-is-true")
