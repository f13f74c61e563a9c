"""Hi-Lo on paper: the horseshoe, and the rules."""

from functools import partial

from hardware.printables.page import MARGIN, RulesPage, in_largest_type
from hardware.sheet import BLUE, GREEN, GREY, INK, RED, WHITE, Sheet
from hilo_device.games.cards.rules import (
    FULL_PILE,
    PUBLISHED,
    RANKS,
    STUCK_RANKS,
    CardGame,
    CardRules,
    true_answer,
)
from hilo_device.games.cards.settings import CardSettings
from hilo_device.settings.model import BASIC
from hilo_device.texts.seats import rank_name, rank_sign
from hilo_device.words import say, say_n

Paper = tuple[float, float]
TOP = RANKS[len(RANKS) // 2]
PLACE = (66, 91)  # a little more than a poker card


def place(rank: int) -> tuple[float, float]:
    """Across from -1 to 1, and down from 0 at the bend to 1 at the dealer's end."""
    steps = abs(rank - TOP)
    across = {0: 0, 1: 0.52, 2: 0.95}.get(steps, 1)
    down = 0 if not steps else 0.06 + 0.94 * (steps - 1) / (TOP - RANKS[0] - 1)
    return across if rank > TOP else -across, down


def _colour(rank: int) -> str:
    return BLUE if rank < TOP else RED if rank > TOP else INK


def _pile(sheet: Sheet, rank: int, x: float, y: float, width: float, height: float) -> None:
    sheet.box(x - width / 2, y - height / 2, width, height, WHITE, _colour(rank), width / 14)
    sheet.text(x, y - height * 0.1, rank_sign(rank), width * 0.52, _colour(rank), "bold")
    # Translators: printed under a card's letter: a Jack "counts 11". About 14 letters.
    value = say("counts {value}", value=rank)
    sheet.text(x, y + height * 0.3, value, width * 0.14, GREY, room=width * 0.9)


def horseshoe(paper: Paper) -> bytes:
    """A plan, and full-size places to cut out. A page holds six, so the odd one is in the plan."""
    # Translators: the title of a PDF. The horseshoe is the curve that the piles lie in.
    sheet = Sheet(say("Hi-Lo: the horseshoe"), *paper)
    middle, top, bottom = sheet.width / 2, 32, sheet.height - 32
    for rank in RANKS:
        across, down = place(rank)
        _pile(sheet, rank, middle + across * 68, top + down * (bottom - top), 27, 37)
    sheet.text(middle, 74, "HI-LO", 14, font="bold")
    lines = [
        # Translators: printed on one line. At most 70 letters.
        say("Lay one card of each rank face up, in this shape."),
        # Translators: printed on one line. At most 70 letters.
        say("Each card played joins its pile."),
        # Translators: printed on one line. At most 70 letters.
        say("A pile of {cards} is turned face down, and closed.", cards=FULL_PILE),
    ]
    for number, line in enumerate(lines):
        sheet.text(middle, 87 + 5.5 * number, line, 4.2, room=98)
    sheet.text(middle, bottom, say("This end is nearest you."), 4, GREY, room=98)

    width, height = PLACE
    _pile(sheet, TOP, middle, 160, width, height)
    # Translators: printed on one line, under a place for a pile. At most 90 letters.
    cut = say("Cut this place out, as well as those on the next pages.")
    sheet.text(middle, 210, cut, 3, GREY, room=98)
    for number, rank in enumerate(rank for rank in RANKS if rank != TOP):
        if number % 6 == 0:
            sheet.next_page()
        column, row = number % 2, number % 6 // 2
        x, y = middle + (column - 0.5) * (height + 3), sheet.height / 2 + (row - 1) * (width + 3)
        with sheet.turned(x, y):
            _pile(sheet, rank, x, y, width, height)
    return sheet.pdf()


def _example(rules: CardRules, card: int, guesses: tuple[int, ...]) -> str:
    turn = CardGame.start(("dealer", "guesser"), "dealer", rules).play_turn(card, guesses).last
    assert turn is not None
    ranks = {"first": rank_name(guesses[0]), "second": rank_name(guesses[-1])}
    if len(guesses) == 1:
        said = ranks["first"]
    elif true_answer(guesses[0], card) == "higher":
        # Translators: printed. Two guesses, such as Seven and King, and the answer between them.
        said = say("{first}, “higher”, {second}", **ranks)
    else:
        said = say("{first}, “lower”, {second}", **ranks)
    fields = {"guesses": said, "card": rank_name(card), "owed": turn.owed}
    if turn.hit:
        # Translators: printed. Keep <b> and </b>, which make bold type, here and elsewhere.
        return say("{guesses}. The card is {card}: <b>the dealer owes {owed}</b>.", **fields)
    return say("{guesses}. The card is {card}: <b>the guesser owes {owed}</b>.", **fields)


def rules_card(paper: Paper, rules: CardRules = PUBLISHED) -> bytes:
    return in_largest_type(partial(_rules_page, paper, rules))


def _rules_page(paper: Paper, rules: CardRules, size: float) -> RulesPage:
    # Translators: printed, beside the game's name. The card's type shrinks to fit one page.
    page = RulesPage("Hi-Lo", say("Guess the dealer's card"), paper, size)
    page.heading(say("The cards"))
    pitch = (page.width - 2 * MARGIN) / len(RANKS)
    for n, rank in enumerate(RANKS):
        x = MARGIN + (n + 0.5) * pitch
        page.box(x - 5.8, page.y + 1, 11.6, 16, line=_colour(rank), radius=1.2, weight=0.35)
        page.text(x, page.y + 7, rank_sign(rank), 6, _colour(rank), "bold", room=10)
        page.text(x, page.y + 13.5, str(rank), 3, GREY)
    page.y += 20
    page.write(_setting_up(rules))

    page.heading(say("A turn"))
    page.steps(*_turn(rules))
    page.heading(say("For example"))
    for card, guesses in ((7, (7,)), (3, (7, 3)), (9, (7, 13))):
        page.write(_example(rules, card, guesses))

    page.heading(say("The end"))
    page.write(
        say(
            "Play to the last card. Once {ranks} ranks or fewer are open, a careful guesser "
            "cannot miss: the dealer may play on, show the rest and owe their sum, or be let off.",
            ranks=STUCK_RANKS,
        )
    )
    page.heading(say("Tips"))
    page.write(
        say(
            "Start near the middle of what is left, and count the piles. A high hit costs the "
            "dealer more. If the last guesser missed, play only to hit."
        )
    )
    page.heading(say("At the table"))
    page.write(
        # Translators: printed. Call the buttons what the screens call them.
        say(
            "<b>LOWER</b> and <b>HIGHER</b> move, a tap on <b>GUESS</b> chooses, and holding it "
            "opens the menu. The dealer holds <b>PEEK</b> to look; with no pod, "
            "holding GUESS does it while the dealer is to answer."
        )
    )
    page.y += 3
    top = page.y
    page.y += 2.5
    choice = say("You owe sips, or points if you prefer: anyone may play for points.")
    cap = say_n(
        "Past {count} sip in a night, the table counts points instead.",
        "Past {count} sips in a night, the table counts points instead.",
        BASIC.of(CardSettings).nightly_cap,
    )
    page.write(f"{choice}<br/>{cap}", indent=4)
    page.box(MARGIN, top, page.width - 2 * MARGIN, page.y - top + 1.5, line=GREEN, radius=2)
    return page


def _setting_up(rules: CardRules) -> str:
    cards = rules.per_rank * len(RANKS)
    if rules.full_deck:
        return say(
            "Suits do not matter. No card starts face up in the horseshoe, and the dealer holds a "
            "deck of {cards}. The player on the dealer's left guesses first.",
            cards=cards,
        )
    return say(
        "Suits do not matter. One card of each rank starts face up in the horseshoe, and the "
        "dealer holds a deck of {cards}. The player on the dealer's left guesses first.",
        cards=cards,
    )


def _turn(rules: CardRules) -> list[str]:
    if pays := rules.dealer_pays:
        right = say(
            "<b>Right:</b> the dealer owes {first} for a first guess, or {second} for a second.",
            first=pays[0],
            second=pays[1],
        )
    else:
        right = say("<b>Right:</b> the dealer owes the card's rank.")
    wrong = say(
        "<b>Wrong twice:</b> the guesser owes the gap between the second guess and the card."
    )
    if rules.deck_passes_to == "guesser":
        passing = say_n(
            "When {count} guesser has missed, the deck passes to them.",
            "When {count} guessers in a row have missed, the deck passes to the last of them.",
            rules.misses_to_pass,
        )
    else:
        passing = say_n(
            "When {count} guesser has missed, the deck passes to the dealer's left.",
            "When {count} guessers in a row have missed, the deck passes to the dealer's left.",
            rules.misses_to_pass,
        )
    return [
        say("The dealer looks at the next card, and shows nobody."),
        say(
            "The guesser names a rank. If it is wrong, the dealer says “higher” or “lower”, "
            "truthfully, and the guesser tries once more."
        ),
        f"{right}<br/>{wrong}",
        passing,
        say(
            "The card joins its pile. A pile of {cards} is turned over, and that rank is closed.",
            cards=FULL_PILE,
        ),
        say("The guess moves one seat left, and skips the dealer."),
    ]
