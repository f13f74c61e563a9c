"""Every setting: how it is checked, and what the template says about it."""

from typing import NamedTuple, get_args

from hilo_device.games.cards.moves import Deck
from hilo_device.games.cards.rules import HOUSE_RULES
from hilo_device.games.dice.rules import Form, Paytable, Ties
from hilo_device.hal.events import BUTTONS
from hilo_device.hal.readers import kinds
from hilo_device.hal.readers.declaration import Option
from hilo_device.settings import values as v
from hilo_device.settings.model import BUILDS, Controller
from hilo_device.words import languages


class Setting(NamedTuple):
    check: v.Check
    help: str = ""
    unset: str | None = None  # the word that stands for the model's None
    secret: bool = False  # nothing prints its value


class Section(NamedTuple):
    help: str
    settings: dict[str, Setting]


def _choice(choices: object, about: str) -> Setting:
    return Setting(v.one_of(get_args(choices)), about)


def _kinds_help() -> str:
    named = {**kinds.WITHOUT_READER, **kinds.READERS}
    *most, last = (f'"{kind}" ({about})' if about else f'"{kind}"' for kind, about in named.items())
    return (
        '"auto" is the electronic dice while they are plugged in, and otherwise the '
        f"table's own roll. Or choose: {', '.join(most)} or {last}."
    )


def reader_setting(option: Option) -> Setting:
    """A key that one reader declares. `SECTIONS` has only those that are not one reader's own."""
    check = v.device(option.keywords) if option.keywords else v.text
    if option.choices:
        check = v.one_of(option.choices)
    return Setting(v.whole(*option.limits) if option.limits else check, option.help, option.unset)


_PANEL = {
    "enabled": Setting(v.flag),
    "controller": _choice(
        Controller,
        '"ssd1306" (most 0.96 inch panels), "sh1106" (most 1.3 inch) or "ssd1309" (2.42 inch).',
    ),
    "bus": Setting(v.one_of(("i2c", "spi")), '"i2c" or "spi".'),
    "port": Setting(v.whole(0, 99), 'The bus\'s number in /dev, or "auto".', "auto"),
    "address": Setting(v.address, "I2C: 0x3C or 0x3D, often printed on the panel as 0x78 or 0x7A."),
    "chip_select": Setting(v.one_of((0, 1)), "SPI: 0 (GPIO 8) or 1 (GPIO 7)."),
    "dc": Setting(v.pin, "SPI: the data/command pin. Two panels may share it, and the next."),
    "reset": Setting(
        v.pin,
        'The RES pin. "auto" is 25 on SPI and none on I2C, where a 2.42 inch panel needs one.',
        "auto",
    ),
    "rotate": Setting(v.one_of((0, 180)), "0, or 180 for a panel mounted upside down."),
}
_OPTIONAL_PIN = Setting(v.pin, unset="none")
_BUTTON = Setting(v.pins, unset="none")
_KEYS = Setting(v.several(v.whole(1, 767, "a key's number, "), 16))

TOP = {
    "build": Setting(
        v.one_of(BUILDS),
        '"basic" is three buttons and one OLED. "bar" adds PEEK and BACK, lamps, a buzzer and the '
        "dealer's pod, on the pins marked (bar) below. "
        '"hat" is "bar" on the circuit board, with a 2.42-inch OLED on SPI. '
        '"waveshare-oled-hat" and "adafruit-oled-bonnet" are ready-made boards, and "keyboard" '
        "is a TV with a USB keyboard or gamepad. A new table looks for those three by itself.",
    ),
    "language": Setting(
        lambda code: v.one_of(languages())(code), "What the table speaks: " + ", ".join(languages())
    ),
    "players": Setting(
        v.names, f'Up to {v.MAX_PLAYERS} regulars to pick from, as in ["Ann", "Bo"].'
    ),
}

SECTIONS = {
    "venue": Section(
        "Where the table is.",
        {
            "name": Setting(v.words(40), "The idle table shows this, and the line under it."),
            "line": Setting(v.words(72), 'As in "Quiz on Tuesdays at 8".'),
            "time_zone": Setting(
                v.time_zone, 'For dates and busy hours: "Europe/London", or "UTC-5".', "auto"
            ),
        },
    ),
    "cards": Section(
        "Hi-Lo, the card game.",
        {
            "unit": Setting(v.one_of(("sips", "points")), 'Play for "sips" or "points".'),
            "lock_points": Setting(v.flag, "true keeps the whole table on points."),
            "nightly_cap": Setting(
                v.whole(0, 999),
                "Past this many sips in a night, a player's sips become points. 0 is no cap.",
            ),
            "deck": _choice(Deck, 'The table\'s "virtual" deck, or a "real" one.'),
            "coach": Setting(v.flag, "true shows each guess's chance, and the best one."),
            "preset": Setting(
                v.one_of(HOUSE_RULES), f"House rules: {', '.join(map(v.written, HOUSE_RULES))}."
            ),
            "full_deck": Setting(
                v.flag,
                "This and the next three overrule the preset. true is 52 cards and no layout.",
                "preset",
            ),
            "misses_to_pass": Setting(
                v.whole(1, 9), "The misses in a row that pass the deck on: 1 to 9.", "preset"
            ),
            "deck_passes_to": Setting(
                v.one_of(("guesser", "left")),
                'The last "guesser", or the player on the dealer\'s "left".',
                "preset",
            ),
            "dealer_pays": Setting(
                v.dealer_pays,
                "What a first and a second right guess cost the dealer, as in [10, 5].",
                "preset",
            ),
        },
    ),
    "dice": Section(
        "Hi-Lo-In, the dice game. Chips are free play money.",
        {
            "form": _choice(Form, '"steward" has Hi, Lo and In. "casino" adds the side bets.'),
            "ties": _choice(Ties, 'Tied stakes "return", or in the casino form may "ride".'),
            "paytable": _choice(Paytable, '"printed" or "balanced". `hilo odds` shows the edges.'),
            "starting_chips": Setting(v.whole(1, 9999), "Each player's first purse: 1 to 9999."),
            "min_stake": Setting(v.whole(1, 9999), "Table limits, for one player on one spot."),
            "max_stake": Setting(v.whole(1, 9999)),
            "rounds": Setting(v.whole(0, 99), "A match's length. 0 plays until someone ends it."),
            "sure_wins": Setting(
                v.flag, "true lets a seat cover Hi, Lo and In for a sure win, and sets no record."
            ),
        },
    ),
    "reader": Section(
        "Where rolls come from.",
        {
            "kind": Setting(v.one_of(kinds.KINDS), _kinds_help()),
            "port": Setting(
                v.text,
                'A serial port such as "/dev/ttyUSB0". "plain" needs one; '
                "the electronic dice are found by themselves.",
                "auto",
            ),
            "baud": Setting(v.whole(300, 4_000_000)),
            "pixels": Setting(
                v.pixels, "Bluetooth addresses: white, white, red. Or pair them at the table."
            ),
        },
    ),
    "buttons": Section(
        "Pins go by GPIO (BCM) number, not by place on the header: `hilo wiring` shows both. "
        'A part that is not fitted is "none". A button may have several pins, as in [27, 4].',
        {
            **dict.fromkeys(BUTTONS, _BUTTON),
            "up": _BUTTON._replace(help="A joystick's other two directions."),
            "down": _BUTTON,
            "active_high": Setting(
                v.pins_or_all,
                "Touch pads, which drive their pin high: true for all, or pins, as in [17, 22].",
            ),
            "normally_closed": Setting(
                v.pins_or_all, "Switches that open when pressed: true for all, or their pins."
            ),
        },
    ),
    "encoder": Section(
        "A knob for LOWER and HIGHER. a is its CLK pin and b its DT; swap them to reverse it.",
        dict.fromkeys(("a", "b"), _OPTIONAL_PIN),
    ),
    "usb": Section(
        "USB keyboards, gamepads and arcade encoders.",
        {
            "enabled": Setting(v.flag),
            "lower": _KEYS._replace(help="Keys of your own, by the numbers the self-test shows."),
            **dict.fromkeys(BUTTONS[1:], _KEYS),
        },
    ),
    "lamps": Section(
        "The pins that switch the lamps in the buttons.",
        dict.fromkeys(BUTTONS, _OPTIONAL_PIN),
    ),
    "display": Section("The OLED that everyone sees.", _PANEL),
    "pod": Section(
        "The dealer's hooded OLED. Its settings are those of [display].",
        {name: setting._replace(help="") for name, setting in _PANEL.items()},
    ),
    "sound": Section(
        "A buzzer, a speaker, or both.",
        {
            "buzzer": Setting(v.pin, "The buzzer's pin.", "none"),
            "speaker": Setting(v.flag, "true plays through the Pi's sound output."),
            "volume": Setting(v.whole(1, 10), "1 to 10."),
            "mute": Setting(v.flag),
        },
    ),
    "tv": Section("The board, whenever a screen is on HDMI.", {"enabled": Setting(v.flag)}),
    "phones": Section(
        "Guests scan a code, and play from their phones' browsers.",
        {
            "enabled": Setting(v.flag, "While this is false, the table listens on nothing."),
            "port": Setting(v.whole(1024, 65535), "The port of the page."),
        },
    ),
    "wifi": Section(
        "The network. It is used only for phones, a broker or SSH.",
        {
            "name": Setting(v.wifi_name, "The network to join. Capitals and spaces count."),
            "password": Setting(v.wifi_password, secret=True),
            "country": Setting(v.country, 'Where the table is, as in "GB" or "US".'),
            "hotspot": Setting(v.flag, "true makes the table's own network when it can join none."),
        },
    ),
    "mqtt": Section(
        "An MQTT broker, where tables share their records and Home Assistant finds them.",
        {
            "broker": Setting(v.broker, 'Its address, as in "192.168.1.10:1883".', "none"),
            "name": Setting(v.table_name, 'What to call this table, as in "Window".', "auto"),
            "username": Setting(v.login, "The login, if the broker asks for one."),
            "password": Setting(v.login, secret=True),
            "tls": Setting(v.flag, "true encrypts the connection, and checks the broker."),
            "ca_file": Setting(
                v.text,
                'For a certificate of your own: its authority, as in "ca.crt", beside this file.',
                "none",
            ),
            "home_assistant": Setting(v.flag, "false sends no discovery messages."),
        },
    ),
    "idle": Section(
        "Seconds without a press before the OLEDs start to move, and before they go dark.",
        dict.fromkeys(("move_after", "blank_after"), Setting(v.whole(5, 86_400))),
    ),
    "owner": Section(
        "The operator menu.",
        {
            "reset_pin": Setting(
                v.flag,
                "Forgotten the PIN? Set this true. It works once, until you start with it false.",
            )
        },
    ),
}
