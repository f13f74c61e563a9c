"""Hi-Lo-In on paper: the betting mats, and the rules."""

from functools import partial
from textwrap import wrap

from hardware.printables.page import MARGIN, RulesPage, in_largest_type
from hardware.sheet import BLUE, GREEN, GREY, INK, RED, WHITE, DoesNotFit, Sheet
from hilo_device.games.dice.advice import ROLLS, odds
from hilo_device.games.dice.rules import DiceGame, DiceRules
from hilo_device.games.dice.spot_names import spot_label, spot_meaning
from hilo_device.games.dice.spots import (
    COLUMNS,
    FACES,
    MAIN,
    PATTERNS,
    PAYTABLES,
    PLACES,
    RED_OR_PAIR,
    SIDE_ROWS,
    SPOTS,
    Roll,
    payout_text,
    spots_in,
)
from hilo_device.words import lazy_text, say, say_as

Paper = tuple[float, float]
FORMS = {"steward": lazy_text("Steward's Game"), "casino": lazy_text("Casino Game")}
SHORT_FORMS = {
    # Translators: short for the Steward's Game, which has only the main bets. About 12 letters.
    "steward": lazy_text("Steward"),
    # Translators: short for the Casino Game, which adds side bets. About 12 letters.
    "casino": lazy_text("Casino"),
}
TABLES = {
    # Translators: the paytable as it was first published. About 14 letters.
    "printed": lazy_text("original"),
    # Translators: the paytable on which no bet favours the player. About 14 letters.
    "balanced": lazy_text("balanced"),
}
COLOURS = {"lo": (BLUE, "#e8f0fa"), "in": (GREEN, "#e7f4ec"), "hi": (RED, "#fbeae7")}
GAP = 3


def _winner(spot: str) -> Roll:
    """A roll that wins, for the main bets and the red ones."""
    return next(roll for red in FACES if SPOTS[spot].outcome(roll := Roll((2, 5), red)) == "win")


def favours_players(rules: DiceRules) -> bool:
    return any(odds(rules, spot).player_edge > 0 for spot in rules.spots)


def _die(sheet: Sheet, x: float, y: float, side: float, face: int, red: bool) -> None:
    body, pip = (RED, WHITE) if red else (WHITE, INK)
    sheet.box(
        x - side / 2, y - side / 2, side, side, body, RED if red else INK, side / 6, side / 30
    )
    pairs = [(-1, 1), (1, 1), (1, 0)][: face // 2]
    for across, down in [(0, 0)] * (face % 2) + pairs + [(-a, -b) for a, b in pairs]:
        sheet.dot(x + across * side * 0.26, y + down * side * 0.26, side * 0.09, pip)


def _winning_roll(sheet: Sheet, spot: str, x: float, y: float, side: float) -> None:
    """Lowest first, so that the red die stands where the bet says that it will."""
    roll = _winner(spot)
    for n, face in enumerate(roll.faces):
        _die(sheet, x + (n - 1) * side * 1.2, y, side, face, red=face == roll.red)


def _terms(rules: DiceRules, spot: str) -> str:
    step = rules.pays(spot).denominator
    # Translators: printed on a spot: it wins on 55 of all 216 rolls.
    chance = say("{wins} in {rolls}", wins=odds(rules, spot).wins, rolls=ROLLS)
    # Translators: printed on a spot: stake a multiple of this. About 16 letters.
    multiple = say("stake in {step}s", step=step)
    return f"{chance} · {multiple}" if step > 1 else chance


def _main_spot(sheet: Sheet, rules: DiceRules, spot: str, area: tuple[float, ...]) -> None:
    (x, y, width, height), (colour, tint) = area, COLOURS[spot]
    middle, scale = x + width / 2, min(1.45, height / 66)
    sheet.box(x, y, width, height, tint, colour, 5, 1)
    pays, title = payout_text(rules.pays(spot)), spot_label(spot).upper()
    room = width - 14 - 6.2 * scale * len(pays)
    size = 15 * scale if len(title) <= 3 else 9 * scale
    sheet.text(x + 6, y + 11 * scale, title, size, colour, "bold", 0, room)
    sheet.text(x + width - 6, y + 11 * scale, pays, 10 * scale, INK, "bold", 1)
    _winning_roll(sheet, spot, middle, y + height - 22 * scale, 10 * scale)
    sheet.text(middle, y + height - 11.5 * scale, spot_meaning(spot), 4.2 * scale, room=width - 6)
    sheet.text(
        middle, y + height - 5.5 * scale, _terms(rules, spot), 3 * scale, GREY, room=width - 6
    )


def _side_spot(sheet: Sheet, rules: DiceRules, spot: str, area: tuple[float, ...]) -> None:
    x, y, width, height = area
    pays, red = payout_text(rules.pays(spot)), spot.startswith("red-")
    sheet.box(x, y, width, height, None, RED if red else INK)
    room = width - 8 - 2.9 * len(pays)
    sheet.text(x + 2.5, y + 5.5, spot_label(spot), 4.6, RED if red else INK, "bold", 0, room)
    sheet.text(x + width - 2.5, y + 5.5, pays, 4.4, INK, "bold", 1)
    if red:
        _die(sheet, x + width / 2, y + height / 2 + 1, 11, _winner(spot).red, red=True)
    else:
        meaning = spot_meaning(spot)
        lines = wrap(meaning, 20, break_long_words=False) if len(meaning) > 24 else [meaning]
        if len(lines) > 4:
            raise DoesNotFit(f'"{meaning}" is too long for its spot')
        for up, line in enumerate(reversed(lines)):
            sheet.text(x + width / 2, y + height - 8 - 4.2 * up, line, 3.3, room=width - 4)
    sheet.text(x + width / 2, y + height - 3.6, _terms(rules, spot), 2.6, GREY, room=width - 2)


def mat(rules: DiceRules, paper: Paper) -> bytes:
    form, paytable = say(FORMS[rules.form]), say(TABLES[rules.paytable])
    # Translators: printed on a mat, as in "Casino Game, balanced paytable".
    name = say("{game}, {paytable} paytable", game=form, paytable=paytable)
    sheet = Sheet(f"Hi-Lo-In: {name}", *reversed(paper))
    left, width = 10, sheet.width - 20
    sheet.text(left, 14, "HI-LO-IN", 9, font="bold", align=0)
    sheet.text(left + width, 15, name, 5, GREY, align=1, room=width - 60)

    sides = any(not SPOTS[spot].main for spot in rules.spots)
    top, foot, side_pitch, pitch = 22, sheet.height - 22, 32 + GAP, (width + GAP) / COLUMNS
    main_height = foot - top - sides * SIDE_ROWS * side_pitch
    for spot, (row, column, span) in PLACES.items():
        x, wide = left + column * pitch, span * pitch - GAP
        if row == 0:
            _main_spot(sheet, rules, spot, (x, top, wide, main_height))
        elif sides:
            y = top + main_height + GAP + (row - 1) * side_pitch
            _side_spot(sheet, rules, spot, (x, y, wide, side_pitch - GAP))

    if sides:
        # Translators: printed on one line. At most 180 letters.
        tie = say(
            "Red matching a white is a tie: main bets come back or ride; side bets, which need a "
            "main bet, play on."
        )
    else:
        tie = say("Red matching a white is a tie: the bets come back.")
    edge = (
        say("Chips are free play money. This paytable favours the players.")
        if favours_players(rules)
        else say("Chips are free play money. No bet here favours the player.")
    )
    sheet.text(sheet.width / 2, foot + GAP + 2, tie, 3.6, room=width)
    sheet.text(sheet.width / 2, foot + GAP + 8, edge, 3.6, GREY, room=width)
    return sheet.pdf()


def _betting_and_settling() -> str:
    rules, stake, roll = DiceRules("casino"), 3, Roll((2, 4), 5)
    game = DiceGame.start({"you": 100}, rules).bet("you", "hi", stake).lock().settle(roll)
    # Translators: printed. {low}, {high} and {red} are what the dice show.
    return say(
        "Lock the bets, and roll. Each bet is settled on its own. Stake {stake} on Hi at {odds}. "
        "The whites show {low} and {high}, and red {red}: you win {won} and keep the stake.",
        stake=stake,
        odds=payout_text(rules.pays("hi")),
        low=roll.white[0],
        high=roll.white[1],
        red=roll.red,
        won=game.standing("you"),
    )


def rules_card(paper: Paper) -> bytes:
    return in_largest_type(partial(_rules_page, paper))


def _rules_page(paper: Paper, size: float) -> RulesPage:
    # Translators: printed, beside the game's name. The card's type shrinks to fit one page.
    page = RulesPage("Hi-Lo-In", say("One red die against two white"), paper, size)
    page.heading(say("A round"))
    page.steps(
        say(
            "Bet on where the red die will land: above, below or between the whites. The Casino "
            "Game adds side bets, for anyone who has one of those three."
        ),
        _betting_and_settling(),
        say(
            "<b>Red matching a white is a tie.</b> Main bets come back, or in the Casino Game may "
            "ride on the next roll if the house says so. Side bets win or lose as usual."
        ),
    )
    page.heading(say("Who wins"))
    page.write(
        say(
            "After the chosen number of rounds, or when you end the game, <b>the biggest "
            "profit wins</b>. Refills count against you, riding stakes come back, and a tie shares "
            "the win."
        )
    )
    page.heading(say("The bets"))
    _table_of_bets(page)
    kind = {say(TABLES[t]) for f, t in PAYTABLES if favours_players(DiceRules(f, paytable=t))}
    page.write(
        # Translators: printed. {paytable} is the name of a paytable, such as "printed".
        say(
            "The {paytable} payouts favour the players. Six and one are not adjacent. Chips are "
            "free play money, and a player who runs out gets a refill.",
            paytable=", ".join(sorted(kind)),
        )
    )
    page.heading(say("At the table"))
    page.write(
        # Translators: printed. Call the button what the screens call it.
        say(
            "The screen says what each button does, and holding <b>GUESS</b> opens the menu. "
            "Last round's bets are offered again. Lock the bets before you throw."
        )
    )
    if page.y > page.height - 11:
        raise DoesNotFit("the rules of Hi-Lo-In run into the credit at the foot of the page")
    credit = say(
        "Hi-Lo-In is from Freelance Traveller, March/April 2025. The balanced payouts are ours."
    )
    page.text(MARGIN, page.height - 10, credit, 2.8, GREY, align=0, room=page.width - 2 * MARGIN)
    return page


def _table_of_bets(page: RulesPage) -> None:
    columns = {table: page.width - MARGIN - 62 + 18 * n for n, table in enumerate(PAYTABLES)}
    chance = page.width - MARGIN - 82
    for (form, paytable), x in columns.items():
        page.text(x, page.y - 2.5, say(SHORT_FORMS[form]), 2.9, font="bold", room=17)
        page.text(x, page.y + 1.5, say(TABLES[paytable]), 2.9, GREY, room=17)
    # Translators: printed over "in 216": how many of all rolls win. About 12 letters.
    page.text(chance, page.y - 2.5, say_as("column", "Wins"), 2.9, font="bold", room=20)
    # Translators: printed under "Wins". About 12 letters.
    page.text(chance, page.y + 1.5, say("in {rolls}", rolls=ROLLS), 2.9, GREY, room=20)
    for n, name in enumerate(spots_in((MAIN, RED_OR_PAIR, PATTERNS))):
        y, colour = page.y + 8 + n * 5.2, COLOURS.get(name, (INK,))[0]
        if n % 2 == 0:
            page.box(MARGIN - 1, y - 2.6, page.width - 2 * MARGIN + 2, 5.2, "#f0f2f4", radius=1)
        page.text(MARGIN + 1, y, spot_label(name), 3.5, colour, "bold", 0, room=29)
        page.text(MARGIN + 31, y, spot_meaning(name), 3.5, align=0, room=chance - MARGIN - 36)
        page.text(chance, y, str(odds(DiceRules("casino"), name).wins), 3.5, GREY)
        for table, x in columns.items():
            if name in PAYTABLES[table]:
                page.text(x, y, payout_text(PAYTABLES[table][name]), 3.5)
    page.y = y + 6
