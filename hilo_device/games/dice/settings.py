"""Hi-Lo-In's section of hilo.toml. Start-up may import it, so it imports the rules late."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from hilo_device.errors import HiloError
from hilo_device.schema import Conflict, Entries, GameSection, Offer, checks, numbers, setting
from hilo_device.words import lazy_text, phrase

if TYPE_CHECKING:
    from hilo_device.games.dice.rules import Bank, DiceRules, Form, Paytable, Ties


def _payout(value: object) -> str:
    from hilo_device.games.dice.spots import parse_payout, payout_text

    try:
        return payout_text(parse_payout(value if isinstance(value, str) else ""))
    except HiloError:
        raise checks.wrong('a payout like "8:3"', value) from None


def _printed_payouts() -> dict[str, str]:
    from hilo_device.games.dice.spots import PAYTABLES, SPOTS, payout_text

    return {spot: payout_text(PAYTABLES["casino", "printed"][spot]) for spot in SPOTS}


def _edge_remarks(dice: "DiceSettings") -> dict[str, str]:
    remarks = dict.fromkeys(dice.payouts, 'unused: side bets need form = "casino"')
    for spot, edge in dice.own_edges().items():
        side = "player" if edge > 0 else "house"
        remarks[spot] = f"{side} edge {abs(edge):.2%}" if edge else "no edge"
    return remarks


def _sure_wins_note(dice: "DiceSettings") -> str:
    from hilo_device.games.dice.advice import allows_sure_win

    matters = dice.rules.two_of_three or allows_sure_win(dice.rules)
    return "" if matters else lazy_text("No effect with these payouts")


class DiceSettings(GameSection):
    help = "Hi-Lo-In, the dice game. Chips are free play money."

    form: "Form" = setting(
        "steward",
        checks.one_of(("steward", "casino")),
        '"steward" has Hi, Lo and In. "casino" adds the side bets.',
        label=lazy_text("Game"),
        offer={
            "steward": Offer(
                lazy_text("Steward's"), lazy_text("Hi, Lo and In"), "Steward's: 3 bets"
            ),
            "casino": Offer(lazy_text("Casino"), lazy_text("With 16 side bets"), "Casino: 19 bets"),
        },
    )
    ties: "Ties" = setting(
        "return",
        checks.one_of(("return", "ride")),
        'Tied stakes "return", or in the casino form may "ride".',
        label=lazy_text("Ties"),
        lobby_label="Tied bets",
        offer={
            "return": Offer(lazy_text("returned"), lazy_text("Main bets go back"), "Returned"),
            "ride": Offer(lazy_text("ride"), lazy_text("Bets stay for the next roll"), "Ride"),
        },
    )
    paytable: "Paytable" = setting(
        "printed",
        checks.one_of(("printed", "balanced")),
        '"printed" or "balanced". `hilo odds` shows the edges.',
        label=lazy_text("Payouts"),
        offer={
            "printed": Offer(
                lazy_text("original"),
                lazy_text("Favours the players, by far"),
                "Favour the players",
            ),
            "balanced": Offer(
                lazy_text("balanced"), lazy_text("The bank keeps about 1.5%"), "Balanced"
            ),
        },
        overruled=lambda dice: lazy_text("Changed by the owner") if dice.rules.payouts else "",
    )
    payouts: Mapping[str, str] = setting(
        {},
        _payout,
        'Your own payouts, over the paytable\'s: "8:3" pays 8 for every 3 staked. '
        "`hilo config` shows the edge of each. These are the casino form's printed ones.",
        entries=Entries(_printed_payouts, _edge_remarks),
    )
    starting_chips: int = setting(
        100,
        checks.Whole(1, 9999),
        "The chips that each player starts with: 1 to 9999.",
        label=lazy_text("Starting chips"),
        offer=numbers(lazy_text("Free play money"), 30, 50, 100, 200, 500, 1000),
    )
    min_stake: int = setting(
        1,
        checks.Whole(1, 9999),
        "The minimum and maximum bet, for one player on one spot.",
        label=lazy_text("Minimum bet"),
        offer=numbers(lazy_text("On one spot"), 1, 2, 3, 5, 10, 15),
    )
    max_stake: int = setting(
        60,
        checks.Whole(1, 9999),
        label=lazy_text("Maximum bet"),
        offer=numbers(lazy_text("On one spot"), 15, 30, 60, 120, 300),
    )
    rounds: int = setting(
        10,
        checks.Whole(0, 99),
        "How many rounds a game lasts. 0 plays until someone ends it.",
        former_default=0,
        label=lazy_text("Rounds"),
        hint=lazy_text("In a match. 0 is no limit"),
        offer={
            0: Offer(lazy_text("no limit"), lazy_text("End it from the menu"), "No limit"),
            **numbers(lazy_text("Biggest profit wins"), 5, 10, 15, 20, 30),
        },
    )
    sure_wins: bool = setting(
        False,
        checks.flag,
        "true allows risk-free bets on all of Hi, Lo and In. Such games set no house record.",
        # Translators: a setting, for bets that together cannot lose.
        label=lazy_text("Risk-free bets"),
        offer={
            False: Offer(lazy_text("banned"), lazy_text("Only two of Hi, Lo and In"), "Banned"),
            True: Offer(
                lazy_text("allowed"),
                lazy_text("House records do not count"),
                "Allowed: no house records",
            ),
        },
        listed_after="paytable",
        overruled=_sure_wins_note,
    )
    bank: "Bank" = setting(
        "table",
        checks.one_of(("table", "players")),
        'The "table", or the "players" in turn, in a match of whole laps.',
        label=lazy_text("Bank"),
        lobby_label="Who banks",
        offer={
            "table": Offer(lazy_text("the table"), lazy_text("Everyone bets"), "The table"),
            "players": Offer(
                lazy_text("in turn"), lazy_text("Players take equal turns"), "Players in turn"
            ),
        },
    )

    @property
    def rules(self) -> "DiceRules":
        """The Steward's Game has no riding ties or side bets, so it ignores those settings."""
        from hilo_device.games.dice.rules import DiceRules
        from hilo_device.games.dice.spots import PAYTABLES, parse_payout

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
            self.bank,
        )

    def own_edges(self) -> dict[str, float]:
        """The player's mean profit for each chip staked, at each of `payouts` that is in use."""
        from hilo_device.games.dice.advice import odds

        rules = self.rules
        return {spot: round(float(odds(rules, spot).player_edge), 6) for spot in rules.payouts}

    def check(self) -> None:
        if self.min_stake > self.max_stake:
            least, most = phrase("Minimum bet"), phrase("Maximum bet")
            raise Conflict(
                f"min_stake {self.min_stake} is above max_stake {self.max_stake}",
                ("dice", "min_stake"),
                ("dice", "max_stake"),
                advice=phrase('"{least}" cannot be above "{most}".', least=least, most=most),
            )
        if self.starting_chips < (smallest := self.rules.smallest_stake):
            raise Conflict(
                f"starting_chips is below the smallest stake, {smallest}",
                ("dice", "min_stake"),
                ("dice", "starting_chips"),
                advice=phrase("The starting chips would be too few for the smallest bet."),
            )

    def warnings(self) -> Iterator[str]:
        if self.ties != self.rules.ties:
            yield 'ties ride only with form = "casino"'

    def as_json(self) -> dict[str, Any]:
        return super().as_json() | {"player_edges": self.own_edges()}


SECTION = DiceSettings
