"""Hi-Lo-In's settings, as the menus offer them."""

from hilo_device.console.options import Option, numbers
from hilo_device.console.screens import Dial
from hilo_device.words import lazy_text

FORM = Option(
    lazy_text("Game"),
    "dice.form",
    {
        "steward": Dial(lazy_text("Steward's"), lazy_text("Hi, Lo and In")),
        "casino": Dial(lazy_text("Casino"), lazy_text("With 16 side bets")),
    },
)
TIES = Option(
    lazy_text("Ties"),
    "dice.ties",
    {
        "return": Dial(lazy_text("return"), lazy_text("Main bets go back")),
        "ride": Dial(lazy_text("ride"), lazy_text("They stay for a roll")),
    },
)
PAYTABLE = Option(
    lazy_text("Payouts"),
    "dice.paytable",
    {
        "printed": Dial(lazy_text("printed"), lazy_text("Favours the players, by far")),
        "balanced": Dial(lazy_text("balanced"), lazy_text("The bank keeps about 1.5%")),
    },
    overruled=lambda settings: bool(settings.dice.rules.payouts),
)
SURE_WINS = Option(
    # Translators: a setting, for bets that together cannot lose.
    lazy_text("Sure wins"),
    "dice.sure_wins",
    {
        False: Dial(lazy_text("barred"), lazy_text("Two of Hi, Lo and In")),
        True: Dial(lazy_text("allowed"), lazy_text("All three, but no records")),
    },
)
CHIPS = Option(
    lazy_text("Starting chips"),
    "dice.starting_chips",
    numbers(lazy_text("Free"), 30, 50, 100, 200, 500, 1000),
)
MIN_STAKE = Option(
    lazy_text("Least stake"),
    "dice.min_stake",
    numbers(lazy_text("On one spot"), 1, 2, 3, 5, 10, 15),
)
MAX_STAKE = Option(
    lazy_text("Most stake"),
    "dice.max_stake",
    numbers(lazy_text("On one spot"), 15, 30, 60, 120, 300),
)
ROUNDS = Option(
    lazy_text("Rounds"),
    "dice.rounds",
    {
        0: Dial(lazy_text("no limit"), lazy_text("End it from the menu")),
        **numbers(lazy_text("Furthest up wins"), 5, 10, 15, 20, 30),
    },
)

OWNER_OPTIONS = (FORM, TIES, PAYTABLE, SURE_WINS, CHIPS, MIN_STAKE, MAX_STAKE, ROUNDS)
