"""The table's settings, each declared once. A class is one section of hilo.toml.

Games and dice readers declare their own. The builds' pins here, as BCM numbers, are the
project's one pin map.
"""

from collections.abc import Mapping
from dataclasses import field, fields, replace
from functools import cache
from typing import Any, Literal, NamedTuple, TypeVar, cast, get_args

from hilo_device import registry
from hilo_device.frozen import Frozen
from hilo_device.hal.buttons import Switch, Wiring
from hilo_device.hal.events import BUTTONS, CONTROLS, Button, Control
from hilo_device.hal.readers.declaration import ReaderSettings
from hilo_device.schema import (
    GameSection,
    Mistake,
    Offer,
    Section,
    Setting,
    checks,
    keys_of,
    numbers,
    setting,
)
from hilo_device.words import languages, lazy_text

G = TypeVar("G", bound=GameSection)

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


def _optional_pin(help: str = "") -> Any:
    return setting(None, checks.pin, help, unset="none")


def _button_pins(help: str = "") -> Any:
    return setting(None, checks.pins, help, unset="none")


def _usb_keys(help: str = "") -> Any:
    return setting((), checks.several(checks.Whole(1, 767, "a key's number, "), 16), help)


class Pins(Section):
    """A pin for each button's lamp. None means that no lamp is fitted."""

    lower: int | None = _optional_pin()
    guess: int | None = _optional_pin()
    higher: int | None = _optional_pin()
    peek: int | None = _optional_pin()
    back: int | None = _optional_pin()

    @property
    def fitted(self) -> dict[str, int]:
        return {name: pin for name, pin in vars(self).items() if pin is not None}


class ButtonPins(Section):
    """The pins of each control. Unless the last two fields say otherwise, low is pressed."""

    lower: PinOrPins = _button_pins()
    guess: PinOrPins = _button_pins()
    higher: PinOrPins = _button_pins()
    peek: PinOrPins = _button_pins()
    back: PinOrPins = _button_pins()
    up: PinOrPins = _button_pins("A joystick's other two directions.")
    down: PinOrPins = _button_pins()
    active_high: bool | tuple[int, ...] = setting(
        False,
        checks.pins_or_all,
        "Touch pads, which drive their pin high: true for all, or pins, as in [17, 22].",
    )
    normally_closed: bool | tuple[int, ...] = setting(
        False, checks.pins_or_all, "Switches that open when pressed: true for all, or their pins."
    )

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


class Encoder(Section):
    """A knob that stands for LOWER and HIGHER."""

    a: int | None = _optional_pin()
    b: int | None = _optional_pin()

    @property
    def pins(self) -> tuple[int, int] | None:
        return None if self.a is None or self.b is None else (self.a, self.b)


class Usb(Section):
    """Keyboards, gamepads and arcade encoders. Linux's key numbers here overrule the usual keys."""

    enabled: bool = setting(False, checks.flag)
    lower: tuple[int, ...] = _usb_keys("Keys of your own, by the numbers the self-test shows.")
    guess: tuple[int, ...] = _usb_keys()
    higher: tuple[int, ...] = _usb_keys()
    peek: tuple[int, ...] = _usb_keys()
    back: tuple[int, ...] = _usb_keys()

    @property
    def own_keys(self) -> dict[int, Control]:
        return {key: button for button in BUTTONS for key in getattr(self, button)}


class Panel(Section):
    enabled: bool = setting(True, checks.flag)
    controller: Controller = setting(
        "ssd1306",
        checks.one_of(get_args(Controller)),
        '"ssd1306" (most 0.96 inch panels), "sh1106" (most 1.3 inch) or "ssd1309" (2.42 inch).',
    )
    bus: Literal["i2c", "spi"] = setting("i2c", checks.one_of(("i2c", "spi")), '"i2c" or "spi".')
    port: int | None = setting(
        None, checks.Whole(0, 99), 'The bus\'s number in /dev, or "auto".', unset="auto"
    )
    address: int = setting(
        0x3C, checks.address, "I2C: 0x3C or 0x3D, often printed on the panel as 0x78 or 0x7A."
    )
    chip_select: int = setting(0, checks.one_of((0, 1)), "SPI: 0 (GPIO 8) or 1 (GPIO 7).")
    dc: int = setting(
        24, checks.pin, "SPI: the data/command pin. Two panels may share it, and the next."
    )
    reset: int | None = setting(
        None,
        checks.pin,
        'The RES pin. "auto" is 25 on SPI and none on I2C, where a 2.42 inch panel needs one.',
        unset="auto",
    )
    rotate: Literal[0, 180] = setting(
        0, checks.one_of((0, 180)), "0, or 180 for a panel mounted upside down."
    )

    @property
    def spi_reset(self) -> int:
        return 25 if self.reset is None else self.reset

    def as_json(self) -> dict[str, Any]:
        return super().as_json() | {"reset": self.spi_reset}


class Venue(Section):
    name: str = setting(
        "",
        checks.Words(40),
        "The idle table shows this, and the line under it.",
        label=lazy_text("Name"),
    )
    line: str = setting(
        "",
        checks.Words(72),
        'As in "Quiz on Tuesdays at 8".',
        label=lazy_text("Message on the idle screen"),
        hint=lazy_text("Such as: Quiz on Tuesdays at 8"),
    )
    time_zone: str | None = setting(
        None,  # the computer's own zone
        checks.time_zone,
        'For dates and busy hours: "Europe/London", or "UTC-5".',
        unset="auto",
        label=lazy_text("Time zone"),
        hint=lazy_text("Europe/London, or UTC-5"),
        advice=lazy_text("The table does not know this time zone. Type one such as Europe/London."),
    )


class Sound(Section):
    buzzer: int | None = _optional_pin("The buzzer's pin.")
    speaker: bool = setting(False, checks.flag, "true plays through the Pi's sound output.")
    volume: int = setting(
        7,
        checks.Whole(1, 10),
        "1 to 10.",
        label=lazy_text("Volume"),
        offer=numbers("", *range(1, 11)),
        listed_after="mute",
        anyone=True,
    )
    mute: bool = setting(
        False,
        checks.flag,
        label=lazy_text("Sound"),
        offer={False: Offer(lazy_text("on")), True: Offer(lazy_text("off"))},
        anyone=True,
    )


class TvSettings(Section):
    enabled: bool = setting(True, checks.flag)


class PhoneSettings(Section):
    enabled: bool = setting(
        False, checks.flag, "true lets phones join. While it is false, no port is open."
    )
    port: int = setting(8080, checks.Whole(1024, 65535), "The port of the page.")
    reactions: bool = setting(
        True,
        checks.flag,
        "false stops guests sending faces to each other and the TV.",
        label=lazy_text("Reactions"),
        offer={True: Offer(lazy_text("on")), False: Offer(lazy_text("off"))},
    )


class Wifi(Section):
    name: str = setting("", checks.wifi_name, "The network to join. Capitals and spaces count.")
    password: str = setting("", checks.wifi_password, secret=True)
    country: str = setting("", checks.country, 'Where the table is, as in "GB" or "US".')
    hotspot: bool = setting(
        True, checks.flag, "true makes the table's own network when it can join none."
    )


class Mqtt(Section):
    broker: str | None = setting(
        None, checks.broker, 'Its address, as in "192.168.1.10:1883".', unset="none"
    )
    port: int | None = setting(
        None,
        checks.Whole(1, 65535),
        'If the address has none. "auto" is 1883, or 8883 with tls.',
        unset="auto",
    )
    name: str | None = setting(
        None,  # a name is made from the table's id
        checks.table_name,
        'What to call this table, as in "Window".',
        unset="auto",
    )
    username: str = setting("", checks.login, "The login, if the broker asks for one.")
    password: str = setting("", checks.login, secret=True)
    tls: bool = setting(False, checks.flag, "true encrypts the connection, and checks the broker.")
    ca_file: str | None = setting(
        None,  # the system's own certificate authorities are trusted
        checks.text,
        'For a certificate of your own: its authority, as in "ca.crt", beside this file.',
        unset="none",
    )
    home_assistant: bool = setting(True, checks.flag, "false sends no discovery messages.")

    @property
    def address(self) -> str | None:
        """The broker, with its port if either key gives one."""
        if self.broker and self.port and not self._port_in_broker:
            return f"{self.broker}:{self.port}"
        return self.broker

    @property
    def _port_in_broker(self) -> int | None:
        _, colon, port = (self.broker or "").rpartition(":")
        return int(port) if colon and port.isdecimal() else None

    def check(self) -> None:
        if self.port and self._port_in_broker not in (None, self.port):
            raise Mistake("port differs from the one in broker", ("mqtt", "port"))
        if self.password and not self.username:
            raise Mistake("password needs a username", ("mqtt", "password"))
        if self.ca_file and not self.tls:
            raise Mistake("ca_file needs tls = true", ("mqtt", "ca_file"))


class Idle(Section):
    move_after: int = setting(120, checks.Whole(5, 86_400))  # seconds
    blank_after: int = setting(600, checks.Whole(5, 86_400))
    attract: bool = setting(
        True,
        checks.flag,
        "false stops an idle table showing its leaders, records and games.",
        # Translators: the owner's switch for what an idle table shows to people walking past.
        label=lazy_text("Demo when idle"),
        offer={
            True: Offer(lazy_text("on"), lazy_text("Leaders, records and games")),
            False: Offer(lazy_text("off"), lazy_text("Only the first screen")),
        },
    )


class OwnerSettings(Section):
    reset_pin: bool = setting(
        False,
        checks.flag,
        "Forgotten the PIN? true clears it, once. To use it again, first start with it false.",
    )


def _section(default: Section, help: str) -> Any:
    """Declare a section of `Settings`. `help` is the template's comment above its heading."""
    return field(default_factory=lambda: default, metadata={"help": help})


class Settings(Frozen):
    """All of hilo.toml: the keys at its top, then its sections in the template's order."""

    build: Build = setting(
        "basic",
        checks.one_of(get_args(Build)),
        '"basic" is three buttons and one OLED. "bar" adds PEEK and BACK, lamps, a buzzer and the '
        "dealer's pod, on the pins marked (bar) below. "
        '"hat" is "bar" on the circuit board, with a 2.42-inch OLED on SPI. '
        '"waveshare-oled-hat" and "adafruit-oled-bonnet" are ready-made boards, and "keyboard" '
        "is a TV with a USB keyboard or gamepad. A new table looks for those three by itself.",
    )
    language: str = setting(
        "en",
        lambda code: checks.one_of(languages())(code),
        "What the table speaks: " + ", ".join(languages()),
        anyone=True,
    )
    players: tuple[str, ...] = setting(
        (),
        checks.names,
        f'Up to {checks.MAX_PLAYERS} names that fill free seats, in order, as in ["Ann", "Bo"].',
        label=lazy_text("Default names"),
        hint=lazy_text("One to a line. They fill free seats in order, except in a new group."),
    )
    venue: Venue = _section(Venue(), "Where the table is.")
    # By kind. A game whose settings are all defaults is left out, so start-up need not import it.
    games: Mapping[str, GameSection] = field(default_factory=dict)
    reader: ReaderSettings = _section(ReaderSettings(), "Where rolls come from.")
    buttons: ButtonPins = _section(
        ButtonPins(lower=17, guess=27, higher=22),
        "Pins go by GPIO (BCM) number, not by place on the header: `hilo wiring` shows both. "
        'A part that is not fitted is "none". A button may have several pins, as in [27, 4].',
    )
    encoder: Encoder = _section(
        Encoder(),
        "A knob for LOWER and HIGHER. a is its CLK pin and b its DT; swap them to reverse it.",
    )
    usb: Usb = _section(Usb(), "USB keyboards, gamepads and arcade encoders.")
    lamps: Pins = _section(Pins(), "The pins that switch the lamps in the buttons.")
    display: Panel = _section(Panel(), "The OLED that everyone sees.")
    pod: Panel = _section(
        Panel(enabled=False, address=0x3D, chip_select=1),
        "The dealer's hooded OLED. Its settings are those of [display].",
    )
    sound: Sound = _section(Sound(), "A buzzer, a speaker, or both.")
    tv: TvSettings = _section(TvSettings(), "Shows the game on a TV, whenever one is on HDMI.")
    phones: PhoneSettings = _section(
        PhoneSettings(), "Guests scan a code, and play from their phones' browsers."
    )
    wifi: Wifi = _section(Wifi(), "The network. It is used only for phones, a broker or SSH.")
    mqtt: Mqtt = _section(
        Mqtt(), "An MQTT broker, where tables share their records and Home Assistant finds them."
    )
    idle: Idle = _section(
        Idle(), "Seconds without a press before the OLEDs start to move, and before they go dark."
    )
    owner: OwnerSettings = _section(OwnerSettings(), "The owner's menu.")
    # Not a key of the file. True if the file names a build or sets any hardware.
    describes_hardware: bool = False

    def __eq__(self, other: object) -> bool:
        """Equal values are equal settings, whether or not the file spelt out the hardware."""
        alike = {"describes_hardware": False}
        return isinstance(other, Settings) and vars(self) | alike == vars(other) | alike

    def of(self, game: type[G]) -> G:
        """A game's section, by its class."""
        changed = (each for each in self.games.values() if isinstance(each, game))
        return next(changed, None) or cast(G, _defaults(cast(type, game)))

    def section(self, name: str) -> Section:
        """The section under this heading, whether it is a game's or the table's."""
        found: Section = (
            self.of(registry.load(name, "settings")) if _is_game(name) else getattr(self, name)
        )
        return found

    def with_section(self, name: str, section: Any) -> "Settings":
        if not _is_game(name):
            return replace(self, **{name: section})
        games = {**self.games, name: section}
        return replace(self, games={kind: s for kind, s in games.items() if s != type(s)()})

    @property
    def labels(self) -> Labels:
        labels = _LABELS.get(self.build, Labels())
        if self.encoder.pins and not (self.buttons.pins("lower") or self.buttons.pins("higher")):
            return labels._replace(lower="LEFT", higher="RIGHT")
        return labels

    @property
    def controls(self) -> tuple[Button, ...]:
        """The buttons on pins or a knob. With too few to play, those of a USB keyboard."""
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


@cache
def _defaults(game: type) -> object:
    return game()


def _is_game(name: str) -> bool:
    return name in registry.KINDS and registry.has(name, "settings")


def headings() -> dict[str, str]:
    """The name of every section, in the order of the file, with the template's comment on it."""
    found: dict[str, str] = {}
    for each in fields(Settings):
        if each.name == "games":
            found |= {kind: game.help for kind, game in registry.each("settings")}
        elif "help" in each.metadata:
            found[each.name] = each.metadata["help"]
    return found


@cache
def keys_under(heading: str) -> Mapping[str, Setting]:
    """The settings of one section, by name. The heading "" gives those at the top of the file."""
    return keys_of(type(BASIC.section(heading) if heading else BASIC))


def all_keys() -> dict[str, Setting]:
    """Every setting by its dotted key, such as "sound.mute", but for each reader's own."""
    return {
        f"{heading}.{name}".lstrip("."): each
        for heading in ("", *headings())
        for name, each in keys_under(heading).items()
    }


def declared(key: str) -> Setting | None:
    """The setting with this dotted key. It imports no game but the one that the key names."""
    heading, _, name = key.rpartition(".")
    known = not heading or _is_game(heading) or isinstance(vars(BASIC).get(heading), Section)
    return keys_under(heading).get(name) if known else None


def offered(key: str) -> Mapping[Any, Offer]:
    """The values that menus offer for a dotted key."""
    heading, _, name = key.rpartition(".")
    return keys_under(heading)[name].offer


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
    pod=replace(BAR.pod, address=0x3C),  # alone on I2C, it can keep the factory address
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
HARDWARE = (
    "buttons",
    "encoder",
    "usb",
    "lamps",
    "display",
    "pod",
)  # the sections that a build sets

_LABELS: dict[Build, Labels] = {
    "waveshare-oled-hat": Labels("LEFT", "KEY1", "RIGHT", "KEY2", "KEY3"),
    "adafruit-oled-bonnet": Labels("LEFT", "#5", "RIGHT", back="#6"),
    "keyboard": Labels("LEFT", "ENTER", "RIGHT", "P", "ESC"),
}


def with_build(settings: Settings, build: Settings) -> Settings:
    """These settings with another build's hardware."""
    sound = replace(settings.sound, buzzer=build.sound.buzzer)
    hardware = {table: getattr(build, table) for table in HARDWARE}
    return replace(settings, build=build.build, sound=sound, **hardware)
