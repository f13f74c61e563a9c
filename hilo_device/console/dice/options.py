"""Hi-Lo-In's settings, as the menus offer them."""

from hilo_device.console.options import Option, numbers
from hilo_device.console.screens import Dial
from hilo_device.words import later

FORM = Option(
    later("Game"),
    "dice.form",
    {
        "steward": Dial(later("Steward's"), later("Hi, Lo and In")),
        "casino": Dial(later("Casino"), later("With 16 side bets")),
    },
)
TIES = Option(
    later("Ties"),
    "dice.ties",
    {
        "return": Dial(later("return"), later("Main bets go back")),
        "ride": Dial(later("ride"), later("They stay for a roll")),
    },
)
PAYTABLE = Option(
    later("Payouts"),
    "dice.paytable",
    {
        "printed": Dial(later("printed"), later("Favours the players, by far")),
        "balanced": Dial(later("balanced"), later("The bank keeps about 1.5%")),
    },
    overruled=lambda settings: bool(settings.dice.rules.payouts),
)
SURE_WINS = Option(
    # Translators: a setting, for bets that together cannot lose.
    later("Sure wins"),
    "dice.sure_wins",
    {
        False: Dial(later("barred"), later("Two of Hi, Lo and In")),
        True: Dial(later("allowed"), later("All three, but no records")),
    },
)
CHIPS = Option(
    later("Starting chips"),
    "dice.starting_chips",
    numbers(later("Free"), 30, 50, 100, 200, 500, 1000),
)
MIN_STAKE = Option(
    later("Least stake"), "dice.min_stake", numbers(later("On one spot"), 1, 2, 3, 5, 10, 15)
)
MAX_STAKE = Option(
    later("Most stake"), "dice.max_stake", numbers(later("On one spot"), 15, 30, 60, 120, 300)
)
ROUNDS = Option(
    later("Rounds"),
    "dice.rounds",
    {
        0: Dial(later("no limit"), later("End it from the menu")),
        **numbers(later("Furthest up wins"), 5, 10, 15, 20, 30),
    },
)

OWNER_OPTIONS = (FORM, TIES, PAYTABLE, SURE_WINS, CHIPS, MIN_STAKE, MAX_STAKE, ROUNDS)
