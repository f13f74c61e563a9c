"""The betting mat, the chips on it, and each player's purse."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from textwrap import wrap
from typing import NamedTuple

from hilo_device.console.board import Board
from hilo_device.games.dice.bodies import mat_of
from hilo_device.games.dice.rules import DiceGame, Payment, Settlement, Ties
from hilo_device.games.dice.spot_names import spot_label, spot_meaning
from hilo_device.games.dice.spots import (
    COLUMNS,
    MAIN,
    PLACES,
    RED_FACES,
    RED_OR_PAIR,
    SIDE_ROWS,
    SPOTS,
    BetResult,
    payout_text,
    spots_in,
)
from hilo_device.games.dice.tv.tray import PAY, banker_on_show
from hilo_device.views.tv import seats
from hilo_device.views.tv.art import badge, cursor_frame, label, plate, tag
from hilo_device.views.tv.compositor import LEFT, RIGHT, Glide, Piece, between, ease, pop, progress
from hilo_device.views.tv.game import Frame
from hilo_device.views.tv.lettering import Face, measure
from hilo_device.views.tv.props import FLAT_HEIGHT, chip, die, flat_chip
from hilo_device.views.tv.theme import (
    FELT_DARK,
    FELT_PRINT,
    GOLD,
    INK,
    IVORY,
    MIDDLE,
    NIGHT,
    RED,
    SLATE,
    WINE,
    Point,
    mix,
)
from hilo_device.words import language, say, say_as, speaking

MAT_LEFT, TOP, WIDTH, HEIGHT, GAP = 66, 194, 1424, 650, 8
MAIN_ROW = 206  # the height of the Lo, In and Hi spots, when there are side bets under them


class Cell(NamedTuple):
    """Where one betting spot lies on the mat."""

    x: float
    top: float
    width: float
    height: float
    main: bool

    @property
    def middle(self) -> Point:
        return self.x, self.top + self.height / 2


@cache
def cells(side_bets: bool) -> dict[str, Cell]:
    pitch, side_row = WIDTH / COLUMNS, (HEIGHT - MAIN_ROW) // SIDE_ROWS
    found = {}
    for spot, (row, column, span) in PLACES.items():
        x, width = MAT_LEFT + pitch * (column + span / 2), int(pitch * span - GAP)
        if row == 0:
            found[spot] = Cell(x, TOP, width, (MAIN_ROW if side_bets else HEIGHT) - GAP, True)
        elif side_bets:
            top = TOP + MAIN_ROW + (row - 1) * side_row
            found[spot] = Cell(x, top, width, side_row - GAP, False)
    return found


def chips(frame: Frame, game: DiceGame, cell: Cell, stakes: Sequence[Payment]) -> Iterator[Piece]:
    across, pitch, places = _places(cell, len(stakes))
    board, row = frame.board, seats.row(len(game.players))
    for stake, (x, y) in zip(stakes, places, strict=True):
        number, symbol = game.players.index(stake.player), seats.symbol_of(board, stake.player)
        purse, lost = (row[number].x, seats.TOP + 88), stake.outcome == "loss"
        if across:
            picture = chip(symbol, _short(stake.stake), across, lost)
        else:
            picture = flat_chip(symbol, _short(stake.stake), int(pitch) - 3, lost)
        yield Piece(picture, x, y, glide=Glide((stake.player, stake.spot), 0.35, purse))
        if across and cell.main:
            ink = INK if stake.outcome == "win" else IVORY
            yield label(board.name(stake.player), (x, y + across * 0.7 + 26), 28, ink, pitch - 8)
        if game.riding_stake(stake.player, stake.spot):
            lock = tag("", max(18, across // 4), IVORY, NIGHT, "lock")
            yield Piece(lock, x + (across or pitch) * 0.4, y - (across or FLAT_HEIGHT) * 0.42)
        flown = progress(frame.seconds_into(PAY), 0.25 + 0.02 * number, 0.55)
        if stake.outcome == "win" and 0 < flown < 1:
            yield Piece(badge(symbol, 42), *between((x, y), purse, ease(flown), 40))


def _places(cell: Cell, count: int) -> tuple[int, float, list[Point]]:
    """The size of the chips, or 0 for flat ones; their spacing; and where each goes."""
    if cell.height > MAIN_ROW:
        columns, across, drop, y = (4, 80, 156, 452) if count > 3 else (3, 112, 0, 430)
    elif cell.main:
        columns, across, drop, y = (4, 62, 0, 108) if count <= 4 else (4, 0, 48, 138)
    elif count * 70 <= cell.width:
        columns, across, drop, y = count or 1, 60, 0, 78
    else:
        columns, across, drop, y = (count + 1) // 2, 0, 44, 88
    pitch = (cell.width - 10) / max(columns if drop else count, 2)
    if not cell.main:
        pitch = min(pitch, 84)
    rows = -(-count // columns)
    places = []
    for index in range(count):
        line, column = divmod(index, columns)
        abreast = min(columns, count - line * columns)
        x = cell.x + (column - (abreast - 1) / 2) * pitch
        places.append((x, cell.top + y + (line - (rows - 1) / 2) * drop))
    return across, pitch, places


def _short(stake: int) -> str:
    return str(stake) if stake < 10_000 else f"{stake // 1000}k"


# The side bets that the left button leads to. They are tinted, to tell them from the others.
_LEFT_BLOCK = spots_in(RED_OR_PAIR)


def pieces(frame: Frame, game: DiceGame) -> Iterator[Piece]:
    shown = game.last if frame.board.result else None
    rules = game.rules
    mat = cells(rules.form == "casino")
    stakes: dict[str, list[Payment]] = {spot: [] for spot in mat}
    for stake in _stakes(game, shown):
        stakes[stake.spot].append(stake)
    for spot, cell in mat.items():
        pays, outcome = rules.pays(spot), SPOTS[spot].outcome(shown.roll) if shown else None
        look = _Look(outcome, bool(stakes[spot]), game.locked, rules.ties)
        yield from _printed(spot, cell, payout_text(pays), look, language())
    cursor = mat_of(frame.board).cursor
    if cursor in mat and not shown:
        cell = mat[cursor]
        outline = cursor_frame(cell.width + 10, cell.height + 10)
        yield Piece(outline, *cell.middle, glide=Glide(("spot", cell.top), 0.1))
    for spot, cell in mat.items():
        if stakes[spot]:
            yield from chips(frame, game, cell, stakes[spot])
    if mat_of(frame.board).offered:
        yield from _offers(frame.board, mat)


def _offers(board: Board, mat: dict[str, Cell]) -> Iterator[Piece]:
    """A frame round the spots that each button leads to, with its name. The rest are dimmed."""
    offered, names = {spot for spots in mat_of(board).offered for spot in spots}, []
    for spot, cell in mat.items():
        if spot not in offered:
            yield Piece(plate(cell.width, cell.height, (*NIGHT, 120), None, 0), *cell.middle)
    for spots, button in zip(mat_of(board).offered, board.buttons, strict=True):
        if group := [mat[spot] for spot in spots]:
            first, last = group[0], group[-1]
            left, right = first.x - first.width / 2, last.x + last.width / 2
            foot = last.top + last.height
            outline = plate(right - left, foot - first.top, (*GOLD, 18), GOLD, 0)
            yield Piece(outline, (left + right) / 2, (first.top + foot) / 2)
            names.append(Piece(tag(button, 32, INK, GOLD, None), right + 4, foot - 10, RIGHT))
    yield from names


def _stakes(game: DiceGame, shown: Settlement | None) -> list[Payment]:
    """What lies on the mat, in seat order. An unsettled stake is a "tie": not won or lost."""
    if shown:
        return [paid for name in game.players for paid in shown.payments if paid.player == name]
    return [
        Payment(name, spot, stake, "tie", 0)
        for name in game.players
        for spot, stake in game.bets.get(name, {}).items()
    ]


class _Look(NamedTuple):
    """What a spot's print depends on, besides the spot itself."""

    outcome: BetResult | None  # of the roll on show
    covered: bool  # chips lie on it
    locked: bool
    ties: Ties


@lru_cache(maxsize=256)  # every frame asks for every spot
def _printed(name: str, cell: Cell, pays: str, look: _Look, code: str) -> tuple[Piece, ...]:
    with speaking(code):
        return tuple(_spot(name, cell, pays, look))


def _spot(name: str, cell: Cell, pays: str, look: _Look) -> Iterator[Piece]:
    spot, outcome, covered = SPOTS[name], look.outcome, look.covered
    won, title, meaning = outcome == "win", spot_label(name), spot_meaning(name)
    ink, faint, figure = (INK, INK, INK) if won else (IVORY, FELT_PRINT, GOLD)
    if won:
        yield Piece(plate(cell.width, cell.height, GOLD, IVORY, 0), *cell.middle)
    else:
        edge = (*FELT_PRINT, 230 if spot.main else 110)
        fill = (*mix(WINE, NIGHT, 0.45), 170) if name in _LEFT_BLOCK else (*FELT_DARK, 130)
        yield Piece(plate(cell.width, cell.height, fill, edge, 0), *cell.middle)
    x, top, room = cell.x, cell.top, cell.width - 18
    left, right = x - room / 2, x + room / 2
    if cell.height > MAIN_ROW:
        yield label(title.upper(), (x, top + 82), 132, ink, room, "slab")
        yield label(meaning, (x, top + 170), 36, faint, room, "plain")
        yield label(_pays(pays), (x, top + 228), 52, figure, room, "slab")
        if not (covered or outcome or look.locked):  # it could be taken for the real roll
            yield from _example(name, (x, top + 430))
    elif spot.main:
        yield label(title.upper(), (left + 4, top + 44), 68, ink, 140, "slab", LEFT)
        yield label(pays, (right - 6, top + 44), 46, figure, 150, "slab", RIGHT)
        if not covered:
            yield label(meaning, (x, top + 132), 36, faint, room, "plain")
    else:
        yield label(pays, (right, top + 25), 28, figure, 80, align=RIGHT)
        spare = room - min(80, measure(pays, 28)) - 10
        face: Face = "bold" if measure(title, 30) <= spare else "plain"  # "plain" is narrower
        yield label(title, (left, top + 25), 32, ink, spare, face, LEFT)
        if not covered and name in RED_FACES:
            yield Piece(die(RED_FACES[name], True, 62), x, top + 86, alpha=1 if won else 0.6)
        elif not covered:
            lines = _lines(meaning, room)
            for number, line in enumerate(lines):
                y = top + 82 + 30 * (number - (len(lines) - 1) / 2)
                yield label(line, (x, y), 28, faint, room, "plain")
    if spot.main and outcome in ("win", "tie"):
        # Translators: on the TV, on a tied bet that stays for the next roll. At most 7 letters.
        tie = say("RIDES") if look.ties == "ride" else say("TIE")
        # Translators: on the TV, on the spot that won. At most 7 letters.
        wins = say("WINS")
        sign = tag(wins, 34, GOLD, INK, "star") if won else tag(tie, 34, INK, IVORY, "level")
        yield Piece(sign, x, top + (44 if cell.height < MAIN_ROW else 290))


def _pays(odds: str) -> str:
    # Translators: on the TV, as in "pays 8:3". About 14 letters.
    return say("pays {odds}", odds=odds)


def _lines(meaning: str, room: float) -> list[str]:
    """Wrap a spot's meaning to its width, in at most three lines."""
    if measure(meaning, 28, "plain") <= room:
        return [meaning]
    for letters in range(14, 7, -1):
        lines = wrap(meaning, letters, break_long_words=False)
        if len(lines) <= 3 and all(measure(line, 28, "plain") <= room for line in lines):
            return lines
    return [meaning]


def _example(spot: str, at: Point) -> Iterator[Piece]:
    """A roll that would win, lowest die first, printed faintly on an empty spot."""
    # Translators: on the TV, under a roll that would win. About 30 letters.
    yield label(say("for example"), (at[0], at[1] + 72), 28, FELT_PRINT, face="plain")
    red = spots_in(MAIN).index(spot)
    for order, pips in enumerate((2, 4, 6)):
        yield Piece(die(pips, order == red, 76), at[0] + (order - 1) * 92, at[1], alpha=0.8)


def seating(frame: Frame, game: DiceGame) -> Iterator[Piece]:
    board = frame.board
    shown = game.last if board.result else None
    if not game.players:
        yield from _payouts(game, shown)
    for number, seat in enumerate(seats.row(len(game.players))):
        name = game.players[number]
        held, banks = game.chips[name], name == banker_on_show(board, game)
        purse = seats.signed(held) if held < 0 else seats.grouped(held)
        lit = not shown and (name == board.player or (banks and game.locked))
        symbol = seats.symbol_of(board, name)
        yield from seats.nameplate(
            seat, board.name(name), purse, "", lit, symbol, name in board.away
        )
        if shown and shown.involves(name):
            net = shown.net(name)
            ink, fill = (INK, GOLD) if net > 0 else (IVORY, RED if net else SLATE)
            grown = pop(progress(frame.seconds_into(PAY), 0.1, 0.3))
            yield Piece(tag(seats.signed(net), 38, ink, fill, None), seat.x, 868, zoom=grown)
        elif banks:
            yield Piece(tag(say("BANK"), 30, INK, IVORY, None), seat.x, 868)


def _payouts(game: DiceGame, shown: Settlement | None) -> Iterator[Piece]:
    """With real chips nobody is seated, so the nameplates list the winning spots and odds."""
    if not shown:
        # Translators: on the TV, when the table keeps no purses.
        yield label(say("Play with your own chips"), (MIDDLE, 880), 34, FELT_PRINT, face="plain")
        return
    pays = game.rules.pays
    payouts = [(spot_label(spot), _pays(payout_text(pays(spot)))) for spot in shown.winners]
    if shown.roll.tie:
        # Translators: on the TV, the three main bets, over "ride" or "returned". About 20 letters.
        bets = say("Lo, In and Hi")
        # Translators: on the TV: after a tie, the main bets stay for the next roll.
        ride = say_as("main bets", "ride")
        # Translators: on the TV: after a tie, the main bets go back to the players.
        returned = say_as("main bets", "returned")
        payouts.insert(0, (bets, ride if game.rules.ties == "ride" else returned))
    for index, (seat, call) in enumerate(zip(seats.row(len(payouts)), payouts, strict=True)):
        yield from seats.nameplate(seat, *call, "", lit=index > 0 or not shown.roll.tie)
