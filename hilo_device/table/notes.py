"""What the table remembers from one game to the next, and how that is stored."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple, Self, TypeVar, get_args

from hilo_device.engine.feats import Feat
from hilo_device.engine.rules import MAX_SEATS, IllegalMove, check_name
from hilo_device.settings.overrides import Changes
from hilo_device.table.house_records import Holder, Records
from hilo_device.table.nights import Counted, LastSip, Moment, Night
from hilo_device.table.seats import SYMBOLS, Seat, SeatKind

Unit = Literal["sips", "points"]
Place = Literal["", "asking", "bar", "home"]  # "" has never been asked, as in the simulator

_T = TypeVar("_T")
_EMPTY: Mapping[Any, Any] = {}


class PinHash(NamedTuple):
    salt: str
    hash: str


class Tie(NamedTuple):
    """A phone that may take no other seat in the game in play."""

    phone: str
    seat: str
    deal: int = 0  # only until the card of this number is played; 0 is for the whole game


class Notes(NamedTuple):
    settings: Changes = _EMPTY  # those made on the device
    pin: PinHash | None = None
    wrong_pins: int = 0
    place: Place = ""  # the answer to the first start's question
    home_id: str = ""  # tells tables with no PIN apart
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
    points: frozenset[str] = frozenset()  # seats that chose points
    tab: Mapping[str, int] = _EMPTY  # tonight's sips by seat, from games that have been put away
    last_sips: Mapping[str, LastSip] = _EMPTY  # by seat, the game in play included
    records_tonight: Records = _EMPTY
    records: Records = _EMPTY
    struck: tuple[str, ...] = ()  # the keys of names that may hold no record
    phones: Mapping[str, str] = _EMPTY  # seats, by the hash of a token, in the order they sat
    ties: frozenset[Tie] = frozenset()
    phone_code: str = ""  # empty while phones are off
    boards: tuple[str, ...] = ()  # the hashes of browsers that show the board page
    outdated: Mapping[str, Any] = _EMPTY  # until `upgrade` has read them

    @classmethod
    def from_stored(cls, stored: Mapping[str, Any]) -> Self:
        """Whatever is missing or malformed is left at its default."""
        found = {}
        for field, read in _READERS.items():
            try:
                if (value := stored.get(_key(field))) is not None:
                    found[field] = read(value)
            except _MALFORMED:
                continue
        return cls(**found, outdated={k: stored[k] for k in _OUTDATED if stored.get(k) is not None})

    def changes_since(self, old: Self) -> dict[str, Any]:
        """The notes to store, as JSON."""
        fields = (field for field in _READERS if getattr(self, field) != getattr(old, field))
        gone = dict.fromkeys(old.outdated.keys() - self.outdated.keys())
        return {_key(field): _plain(getattr(self, field)) for field in fields} | gone


def _key(field: str) -> str:
    return field.replace("_", "-")


def _plain(value: object) -> object:
    match value:
        case PinHash():
            return value._asdict()
        case Feat() | SeatKind():
            return value.value
        case frozenset():
            return [_plain(item) for item in sorted(value)]
        case tuple():
            return [_plain(item) for item in value]
        case Mapping():
            return {_plain(key): _plain(item) for key, item in value.items()}
    return value


def _typed(kind: type[_T], value: object) -> _T:
    if not isinstance(value, kind):
        raise TypeError
    return value


def _name(value: object) -> str:
    check_name(name := _typed(str, value))
    return name


def _seats(values: Any) -> tuple[Seat, ...]:
    symbols = range(len(SYMBOLS))
    return tuple(Seat(_name(i), _name(n), symbols[s], SeatKind(k)) for i, n, s, k in values)


def _records(values: Any) -> Records:
    return {
        Feat(feat): tuple(Holder(_name(name), int(score)) for name, score in holders)
        for feat, holders in values.items()
        if holders
    }


_READERS: dict[str, Callable[[Any], Any]] = {
    "settings": lambda value: _typed(dict, value),
    "pin": lambda value: PinHash(str(value["salt"]), str(value["hash"])),
    "wrong_pins": int,
    "place": lambda value: value if value in get_args(Place) else "asking",
    "home_id": lambda value: f"{int(value, 16):06x}",
    "reset_pin_obeyed": bool,
    "running": float,
    "played": Moment.from_stored,
    "night": int,
    "tonight": Night.from_stored,
    "counted": Counted.from_stored,
    "past_nights": lambda values: tuple(map(Night.from_stored, values)),
    "group": lambda values: _seats(values)[:MAX_SEATS],
    "people": _seats,
    "unit": lambda value: {"sips": "sips", "points": "points"}[value],
    "points": lambda values: frozenset(map(_name, _typed(list, values))),
    "tab": lambda values: {_name(seat): int(sips) for seat, sips in values.items()},
    "last_sips": lambda values: {_name(s): LastSip.from_stored(sip) for s, sip in values.items()},
    "records_tonight": _records,
    "records": _records,
    "phones": lambda pairs: {_typed(str, phone): _name(seat) for phone, seat in pairs.items()},
    "ties": lambda values: frozenset(Tie(str(p), _name(s), int(d)) for p, s, d in values),
    "phone_code": lambda value: _typed(str, value),
    "boards": lambda values: tuple(map(str, _typed(list, values))),
    "struck": lambda values: tuple(map(str, _typed(list, values))),
}
_MALFORMED = (IllegalMove, ArithmeticError, AttributeError, LookupError, TypeError, ValueError)
_OUTDATED = ("seats", "ruled-off", "reading", "played-at", "played-at-is-true")
