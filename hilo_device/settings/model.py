"""The settings in force. Fields are named as in hilo.toml, and a class is one of its tables.

The pins here, as BCM numbers, are the project's one pin map.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from hilo_device.frozen import Frozen
from hilo_device.games.cards.moves import Deck
from hilo_device.games.cards.rules import HOUSE_RULES, CardRules
from hilo_device.games.dice.rules import DiceRules, Form, Paytable, Ties
from hilo_device.games.dice.spots import PAYTABLES, parse_payout
from hilo_device.hal.buttons import Switch, Wiring
from hilo_device.hal.events import BUTTONS, CONTROLS, Button, Control
from hilo_device.hal.readers.declaration import ReaderSettings

Build = Literal["basic", "bar", "hat", "waveshare-oled-hat", "adafruit-oled-bonnet", "keyboard"]
PinOrPins = int | tuple[int, ...] | None
Controller = Literal["ssd1306", "ssd1309", "sh1106"]


class Labels(NamedTuple):
    """What screens call each control: upper case, and at most six letters."""

    lower: str = "LOWER"
    guess: str = "GUESS"
    higher: str = "HIGHER"
    peek: str = "PEEK"
    back: str = "BACK"


class Pins(Frozen):
    """A pin for each button's lamp. None is not fitted."""

    lower: int | None = None
    guess: int | None = None
    higher: int | None = None
    peek: int | None = None
    back: int | None = None

    @property
    def fitted(self) -> dict[str, int]:
        return {name: pin for name, pin in vars(self).items() if pin is not None}


class ButtonPins(Frozen):
    """The pins of each control. Unless the last two fields say otherwise, low is pressed."""

    lower: PinOrPins = None
    guess: PinOrPins = None
    higher: PinOrPins = None
    peek: PinOrPins = None
    back: PinOrPins = None
    up: PinOrPins = None
    down: PinOrPins = None
    active_high: bool | tuple[int, ...] = False  # these pins, or True for all
    normally_closed: bool | tuple[int, ...] = False

    def pins(self, control: Control) -> tuple[int, ...]:
        given: PinOrPins = getattr(self, control)
        return () if given is None else (given,) if isinstance(given, int) else given

    @property
    def fitted(self) -> dict[str, int]:
        """The first pin of each button that has one."""
        return {button: self.pins(button)[0] for button in BUTTONS if self.pins(button)}

    @property
    def switches(self) -> list[Switch]:
        return [Switch(c, pin, self._wiring(pin)) for c in CONTROLS for pin in self.pins(c)]

    def _wiring(self, pin: int) -> Wiring:
        for wiring in (Wiring.ACTIVE_HIGH, Wiring.NORMALLY_CLOSED):
            chosen = getattr(self, wiring.value)
            if chosen is True or pin in (chosen or ()):
                return wiring
        return Wiring.TO_GROUND


class Encoder(Frozen):
    """A knob that stands for LOWER and HIGHER."""

    a: int | None = None
    b: int | None = None

    @property
    def pins(self) -> tuple[int, int] | None:
        return None if self.a is None or self.b is None else (self.a, self.b)


class Usb(Frozen):
    """Keyboards, gamepads and arcade encoders. Linux's key numbers here overrule the usual keys."""

    enabled: bool = False
    lower: tuple[int, ...] = ()
    guess: tuple[int, ...] = ()
    higher: tuple[int, ...] = ()
    peek: tuple[int, ...] = ()
    back: tuple[int, ...] = ()

    @property
    def own_keys(self) -> dict[int, Control]:
        return {key: button for button in BUTTONS for key in getattr(self, button)}


class Panel(Frozen):
    enabled: bool = True
    controller: Controller = "ssd1306"
    bus: Literal["i2c", "spi"] = "i2c"
    port: int | None = None  # None finds the bus on the header
    address: int = 0x3C
    chip_select: int = 0
    dc: int = 24
    reset: int | None = None  # None is the usual pin on SPI, and no pin on I2C
    rotate: Literal[0, 180] = 0

    @property
    def spi_reset(self) -> int:
        return 25 if self.reset is None else self.reset


class Venue(Frozen):
    name: str = ""
    line: str = ""  # for attract mode
    time_zone: str | None = None  # None is the computer's own


class Cards(Frozen):
    unit: Literal["sips", "points"] = "sips"
    lock_points: bool = False
    nightly_cap: int = 36  # 0 is no cap
    deck: Deck = "virtual"
    coach: bool = False
    preset: str = "published"
    # Each of these, when given, overrules the preset.
    full_deck: bool | None = None
    misses_to_pass: int | None = None
    deck_passes_to: Literal["guesser", "left"] | None = None
    dealer_pays: tuple[int, int] | None = None

    @property
    def rules(self) -> CardRules:
        preset = HOUSE_RULES[self.preset]
        own = {key: getattr(self, key) for key in vars(preset) if getattr(self, key) is not None}
        return replace(preset, **own)


class Dice(Frozen):
    form: Form = "steward"
    ties: Ties = "return"
    paytable: Paytable = "printed"
    payouts: Mapping[str, str] = field(default_factory=dict)
    starting_chips: int = 100
    min_stake: int = 1
    max_stake: int = 60
    rounds: int = 10  # in a match; 0 plays until the table ends it
    sure_wins: bool = False

    @property
    def rules(self) -> DiceRules:
        """Riding ties and side bets' payouts wait unused while the form is the Steward's Game."""
        spots = PAYTABLES[self.form, self.paytable]
        return DiceRules(
            self.form,
            self.ties if self.form == "casino" else "return",
            self.paytable,
            {spot: parse_payout(pays) for spot, pays in self.payouts.items() if spot in spots},
            self.min_stake,
            self.max_stake,
            self.rounds or None,
            self.sure_wins,
        )


class Sound(Frozen):
    buzzer: int | None = None
    speaker: bool = False
    volume: int = 7  # 1 to 10
    mute: bool = False


class Tv(Frozen):
    enabled: bool = True  # used whenever a screen is on HDMI


class Phones(Frozen):
    enabled: bool = False
    port: int = 8080


@dataclass(frozen=True)
class Wifi:
    name: str = ""  # of the network to join
    password: str = field(default="", repr=False)
    country: str = ""
    hotspot: bool = True  # when there is no network to join


@dataclass(frozen=True)
class Mqtt:
    broker: str | None = None  # "HOST" or "HOST:PORT"; None is off
    name: str | None = None  # of this table; None makes one from its id
    username: str = ""
    password: str = field(default="", repr=False)
    tls: bool = False
    ca_file: str | None = None  # None trusts the system's authorities
    home_assistant: bool = True


class Idle(Frozen):
    move_after: int = 120  # seconds
    blank_after: int = 600


class Owner(Frozen):
    reset_pin: bool = False


@dataclass(frozen=True)
class Settings:
    build: Build = "basic"
    language: str = "en"
    players: tuple[str, ...] = ()
    venue: Venue = field(default_factory=Venue)
    cards: Cards = field(default_factory=Cards)
    dice: Dice = field(default_factory=Dice)
    reader: ReaderSettings = field(default_factory=ReaderSettings)
    buttons: ButtonPins = field(default_factory=lambda: ButtonPins(lower=17, guess=27, higher=22))
    encoder: Encoder = field(default_factory=Encoder)
    usb: Usb = field(default_factory=Usb)
    lamps: Pins = field(default_factory=Pins)
    display: Panel = field(default_factory=Panel)
    pod: Panel = field(default_factory=lambda: Panel(enabled=False, address=0x3D, chip_select=1))
    sound: Sound = field(default_factory=Sound)
    tv: Tv = field(default_factory=Tv)
    phones: Phones = field(default_factory=Phones)
    wifi: Wifi = field(default_factory=Wifi)
    mqtt: Mqtt = field(default_factory=Mqtt)
    idle: Idle = field(default_factory=Idle)
    owner: Owner = field(default_factory=Owner)
    # No key: whether the file names a build, or any of the hardware.
    describes_hardware: bool = field(default=False, compare=False)

    @property
    def labels(self) -> Labels:
        labels = _LABELS.get(self.build, Labels())
        if self.encoder.pins and not (self.buttons.pins("lower") or self.buttons.pins("higher")):
            return labels._replace(lower="LEFT", higher="RIGHT")
        return labels

    @property
    def controls(self) -> tuple[Button, ...]:
        """The buttons that this table has, on pins or as a knob. With neither, a keyboard's."""
        knob = ("lower", "higher") if self.encoder.pins else ()
        fitted = tuple(b for b in BUTTONS if self.buttons.pins(b) or b in knob)
        return BUTTONS if self.usb.enabled and not {*BUTTONS[:3]} <= {*fitted} else fitted

    @property
    def ready_made(self) -> bool:
        """Whether the display and the buttons are one bought board."""
        return self.build in ("waveshare-oled-hat", "adafruit-oled-bonnet")

    @property
    def can_peek(self) -> bool:
        """Whether there is a screen that the dealer can hide from the room."""
        return self.display.enabled or self.pod.enabled


BASIC = Settings()
BAR = Settings(
    build="bar",
    buttons=replace(BASIC.buttons, peek=5, back=6),
    lamps=Pins(lower=16, guess=20, higher=21, peek=13, back=26),
    pod=replace(BASIC.pod, enabled=True),
    sound=Sound(buzzer=12),
)
HAT = replace(
    BAR,
    build="hat",
    display=Panel(controller="ssd1309", bus="spi"),
    pod=replace(BAR.pod, address=0x3C),  # the only panel on I2C, so it stays as it was sold
)
WAVESHARE_HAT = Settings(
    build="waveshare-oled-hat",
    buttons=ButtonPins(lower=5, guess=(21, 13), higher=26, peek=20, back=16, up=6, down=19),
    usb=Usb(enabled=True),
    display=Panel(controller="sh1106", bus="spi", rotate=180),
)
ADAFRUIT_BONNET = Settings(
    build="adafruit-oled-bonnet",
    buttons=ButtonPins(lower=27, guess=(5, 4), higher=23, back=6, up=17, down=22),
    usb=Usb(enabled=True),
)
KEYBOARD = Settings(
    build="keyboard", buttons=ButtonPins(), usb=Usb(enabled=True), display=Panel(enabled=False)
)
BUILDS: dict[Build, Settings] = {
    each.build: each for each in (BASIC, BAR, HAT, WAVESHARE_HAT, ADAFRUIT_BONNET, KEYBOARD)
}
HARDWARE = ("buttons", "encoder", "usb", "lamps", "display", "pod")  # the tables that a build sets

_LABELS: dict[Build, Labels] = {
    "waveshare-oled-hat": Labels("LEFT", "KEY1", "RIGHT", "KEY2", "KEY3"),
    "adafruit-oled-bonnet": Labels("LEFT", "#5", "RIGHT", back="#6"),
    "keyboard": Labels("LEFT", "ENTER", "RIGHT", "P", "ESC"),
}


def with_build(settings: Settings, build: Settings) -> Settings:
    """The same play, on another build's hardware."""
    sound = replace(settings.sound, buzzer=build.sound.buzzer)
    hardware = {table: getattr(build, table) for table in HARDWARE}
    return replace(settings, build=build.build, sound=sound, **hardware)
