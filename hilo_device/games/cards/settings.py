"""Hi-Lo's settings, as the menus offer them."""

from hilo_device.console.options import Option, numbers, switch
from hilo_device.console.screens import Dial
from hilo_device.games.cards.rules import HOUSE_RULES
from hilo_device.words import lazy_text

UNIT = Option(
    lazy_text("Count in"),
    "cards.unit",
    {
        "sips": Dial(lazy_text("sips"), lazy_text("Any seat can take points")),
        "points": Dial(lazy_text("points"), lazy_text("Nobody drinks")),
    },
)
LOCK_POINTS = Option(
    lazy_text("Points only"),
    "cards.lock_points",
    switch(lazy_text("Players choose sips or points"), lazy_text("Nobody drinks")),
)
CAP = Option(
    lazy_text("Nightly cap"),
    "cards.nightly_cap",
    {
        **numbers(lazy_text("Sips each, then points"), 12, 18, 24, 36, 48, 60),
        0: Dial(lazy_text("none"), lazy_text("No cap")),
    },
)
DECK = Option(
    lazy_text("Deck"),
    "cards.deck",
    {
        "virtual": Dial(lazy_text("virtual"), lazy_text("The table deals")),
        "real": Dial(lazy_text("real"), lazy_text("Bring your own cards")),
    },
)
PRESET = Option(
    lazy_text("Rules"),
    "cards.preset",
    {
        "published": Dial(lazy_text("published"), lazy_text("39 cards, 2 misses pass")),
        "full-deck": Dial(lazy_text("full deck"), lazy_text("All 52 cards in the deck")),
        "three-misses": Dial(lazy_text("3 misses"), lazy_text("Then the deck goes left")),
        "screw-the-dealer": Dial(
            lazy_text("10 and 5"), lazy_text("52 cards, 3 misses, fixed hits")
        ),
        "six-three": Dial(lazy_text("6 and 3"), lazy_text("52 cards, 3 misses, fixed hits")),
        "five-three": Dial(lazy_text("5 and 3"), lazy_text("52 cards, 3 misses, fixed hits")),
        "four-two": Dial(lazy_text("4 and 2"), lazy_text("52 cards, 3 misses, fixed hits")),
    },
    overruled=lambda settings: settings.cards.rules != HOUSE_RULES[settings.cards.preset],
)
COACH = Option(
    lazy_text("Coach"),
    "cards.coach",
    switch(lazy_text("Shows chances"), lazy_text("A star marks the best guess")),
)

OWNER_OPTIONS = (UNIT, LOCK_POINTS, CAP, DECK, PRESET, COACH)
