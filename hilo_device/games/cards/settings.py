"""Hi-Lo's section of hilo.toml. Start-up may import it, so it imports the rules only when asked."""

from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any, Literal

from hilo_device.schema import GameSection, Offer, checks, numbers, setting, switch
from hilo_device.words import lazy_text

if TYPE_CHECKING:
    from hilo_device.games.cards.rules import CardRules

_FIXED_HITS = lazy_text("What a 1st and 2nd hit cost")
# The words for each of `rules.HOUSE_RULES`.
_PRESETS = {
    "published": Offer(lazy_text("classic"), lazy_text("New dealer after 2 misses"), "Classic"),
    "full-deck": Offer(
        lazy_text("full deck"), lazy_text("All 52 cards in the deck"), "All 52 cards"
    ),
    "three-misses": Offer(
        lazy_text("3 misses"), lazy_text("Then the next player deals"), "Three misses"
    ),
    "screw-the-dealer": Offer(lazy_text("10 and 5"), _FIXED_HITS, "Hits cost 10 and 5"),
    "six-three": Offer(lazy_text("6 and 3"), _FIXED_HITS, "Hits cost 6 and 3"),
    "five-three": Offer(lazy_text("5 and 3"), _FIXED_HITS, "Hits cost 5 and 3"),
    "four-two": Offer(lazy_text("4 and 2"), _FIXED_HITS, "Hits cost 4 and 2"),
}
_AS_PRESET = {None: Offer(lazy_text("same as Rules"))}


class CardSettings(GameSection):
    help = "Hi-Lo, the card game."

    unit: Literal["sips", "points"] = setting(
        "sips",
        checks.one_of(("sips", "points")),
        'Play for "sips" or "points".',
        label=lazy_text("Play for"),
        offer={
            "sips": Offer(lazy_text("sips"), lazy_text("Anyone can choose points"), "Sips"),
            "points": Offer(
                lazy_text("points"), lazy_text("Nobody drinks"), "Points: nobody drinks"
            ),
        },
        overruled=lambda cards: (
            lazy_text("Ignored: Points only is on") if cards.lock_points else ""
        ),
    )
    lock_points: bool = setting(
        False,
        checks.flag,
        "true makes everyone play for points, so that nobody drinks.",
        label=lazy_text("Points only"),
        offer=switch(lazy_text("Players choose sips or points"), lazy_text("Nobody drinks")),
    )
    nightly_cap: int = setting(
        36,
        checks.Whole(0, 999),
        "The sip limit: after this many in a night, a player owes points. 0 is no limit.",
        label=lazy_text("Sip limit"),
        hint=lazy_text(
            "Sips for each player in a night. After that, they owe points. 0 is no limit"
        ),
        offer={
            **numbers(lazy_text("Per player, per night"), 12, 18, 24, 36, 48, 60),
            0: Offer(lazy_text("none"), lazy_text("No limit on sips")),
        },
    )
    deck: Literal["virtual", "real"] = setting(
        "virtual",
        checks.one_of(("virtual", "real")),
        'The table\'s "virtual" deck, or a "real" one.',
        label=lazy_text("Deck"),
        offer={
            "virtual": Offer(lazy_text("virtual"), lazy_text("The table deals"), "The table deals"),
            "real": Offer(lazy_text("real"), lazy_text("Bring your own cards"), "Real cards"),
        },
    )
    quick: bool = setting(
        False,
        checks.flag,
        "true makes the usual game a quick one, of 13 cards. Players may still choose.",
        label=lazy_text("Length"),
        offer={
            False: Offer(lazy_text("whole"), lazy_text("To the last card"), "Whole game"),
            True: Offer(lazy_text("quick"), lazy_text("13 cards"), "Quick: 13 cards"),
        },
    )
    coach: bool = setting(
        False,
        checks.flag,
        "true shows each guess's chance, and the best one.",
        label=lazy_text("Coach"),
        offer=switch(lazy_text("Shows chances"), lazy_text("A star marks the best guess")),
        anyone=True,
    )
    preset: str = setting(
        "published",
        checks.one_of(_PRESETS),
        f"House rules: {', '.join(map(checks.written, _PRESETS))}.",
        label=lazy_text("Rules"),
        offer=_PRESETS,
        overruled=lambda cards: (
            ""
            if cards.rules == CardSettings(preset=cards.preset, quick=cards.quick).rules
            else lazy_text("Changed by the owner")
        ),
    )
    full_deck: bool | None = setting(
        None,
        checks.flag,
        "This and the next three overrule the preset. true deals all 52 cards; false deals 39.",
        unset="preset",
        label=lazy_text("Cards in the deck"),
        offer={**_AS_PRESET, False: Offer("39"), True: Offer("52")},
        dial=False,
    )
    misses_to_pass: int | None = setting(
        None,
        checks.Whole(1, 9),
        "How many misses in a row before the deck passes to a new dealer: 1 to 9.",
        unset="preset",
        label=lazy_text("Misses before the deck passes"),
        offer={**_AS_PRESET, **numbers("", *range(1, 10))},
        dial=False,
    )
    deck_passes_to: Literal["guesser", "left"] | None = setting(
        None,
        checks.one_of(("guesser", "left")),
        'The last "guesser", or the player on the dealer\'s "left".',
        unset="preset",
        label=lazy_text("The deck passes to"),
        offer={
            **_AS_PRESET,
            "guesser": Offer(lazy_text("the guesser")),
            "left": Offer(lazy_text("the dealer's left")),
        },
        dial=False,
    )
    dealer_pays: tuple[int, int] | None = setting(
        None,
        checks.Pair(99, example="[10, 5]"),
        "What a first and a second right guess cost the dealer, as in [10, 5].",
        unset="preset",
        label=lazy_text("Hits cost the dealer"),
        hint=lazy_text(
            "For a first and a second guess, such as 10, 5. Leave empty to follow Rules"
        ),
        advice=lazy_text("Type two numbers from 0 to 99, such as 10, 5."),
    )

    @property
    def rules(self) -> "CardRules":
        from hilo_device.games.cards.rules import HOUSE_RULES

        preset = HOUSE_RULES[self.preset]
        own = {key: getattr(self, key) for key in vars(preset) if getattr(self, key) is not None}
        return replace(preset, **own)

    def as_json(self) -> dict[str, Any]:
        """With the preset's rules filled in."""
        return super().as_json() | asdict(self.rules)


SECTION = CardSettings
