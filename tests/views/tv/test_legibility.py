"""What the board says, and whether it can be read."""

from dataclasses import replace
from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageChops

from hilo_device.console.board import Board, Podium, Standing
from hilo_device.games.dice.rules import DiceGame, DiceRules
from hilo_device.games.dice.spot_names import spot_label
from hilo_device.games.dice.spots import COLUMNS, PLACES, SPOTS, Roll
from hilo_device.games.dice.tv import mat as cells
from hilo_device.table.seats import Seat
from hilo_device.texts.feats import Champions, Honour, RecordList
from hilo_device.views.tv import lettering, still, theme
from hilo_device.views.tv.art import tag, text_image
from hilo_device.views.tv.game import Frame
from hilo_device.views.tv.painter import pieces
from hilo_device.views.tv.podium import champions
from hilo_device.views.tv.props import chip, flat_chip
from tests.support.sampling import sampled
from tests.views.tv.boards import BOARDS, cards, guessing, result, with_bets
from tests.views.tv.played import EVERY_BOARD, board_named

TEXT_IMAGE = text_image("", 1, theme.INK, "bold").draw
TAG = tag("", 1, theme.INK, theme.INK, None).draw
WIDE = tuple(f"{seat}{'W' * 39}" for seat in range(8))
EXTREME = DiceRules(
    "casino", payouts={"skip-straight": Fraction(999, 998), "hi": Fraction(999, 998)}
)
RICH = with_bets(DiceGame.start(dict.fromkeys(WIDE, 10**9), EXTREME), 1).bet(WIDE[0], "hi", 10**8)
SEATS = tuple(Seat(name, name, symbol) for symbol, name in enumerate(WIDE))
HONOUR = Honour("W" * 30, "W" * 30, WIDE[0], SEATS, new_record=True)
RANKING = tuple(Standing(min(2, n + 1), seat, "+1000000000") for n, seat in enumerate(SEATS))
LEFT_EARLY = tuple(row._replace(place=None) for row in RANKING)
CROWDED = {
    "long-podium": Board("W" * 99, podium=Podium(SEATS[:1], RANKING + LEFT_EARLY, (HONOUR,) * 3)),
    "champions": Board("W" * 99, champions=Champions(WIDE, "9999 points")),
    "shared-records": Board(
        "W" * 99, records=(RecordList("W" * 18, (HONOUR._replace(table="W" * 40),) * 5),) * 2
    ),
    "long-records": Board("W" * 99, records=(RecordList("Best tonight", (HONOUR,) * 5),) * 2),
    "tall-letters": Board(
        "ỄẪÅ" * 9, "gjy", ("gjy",) * 3, ("WWWWWW",) * 3, status=("gjy" * 30,) * 4
    ),
    "long-cards": guessing(cards(WIDE, 30), detail="word " * 200, demo=True),
    "long-dice": result(RICH.settle(Roll((1, 3), 5)), "W" * 500),
    "long-menu": Board("Menu", keys=("W" * 40,) * 3, choices=(WIDE[:2],) * 40, status=WIDE),
}


def any_board(name):
    return CROWDED.get(name) or board_named(name)


def words(board):
    return [p.art.args[0] for p in pieces(Frame(board)) if p.art.draw in (TEXT_IMAGE, TAG)]


def text_boxes(board):
    for piece in pieces(Frame(board)):
        if piece.art.draw is TEXT_IMAGE and piece.art.args[0]:
            text, size, _, face = piece.art.args
            width = lettering.measure(text, size, face)
            left = piece.x - width * piece.align
            yield text, size, (left, piece.y - size * 0.36, left + width, piece.y + size * 0.36)


@pytest.mark.parametrize(
    "name", sampled([*EVERY_BOARD, *CROWDED], quick=[*list(EVERY_BOARD)[::6], *CROWDED])
)
def test_all_text_is_inside_the_middle_90_percent_of_the_screen(name, mocker):
    """The text is whatever changes when the letters are left out, so chips and tags count too."""
    board, (width, height), ink = any_board(name), (480, 270), lettering.ink
    lettered = still(board, (width, height))
    mocker.patch.object(lettering, "ink", lambda *line: Image.new("L", ink(*line).size))
    left, top, right, foot = ImageChops.difference(
        lettered, still(board, (width, height))
    ).getbbox()
    assert min(left, width - right) >= 0.05 * width
    assert min(top, height - foot) >= 0.05 * height


@pytest.mark.parametrize("name", [*EVERY_BOARD, *CROWDED])
def test_text_is_large_and_clear_of_other_text(name):
    board = any_board(name)
    boxes = list(text_boxes(board))
    for text, size, _ in boxes:
        assert size * theme.FILL >= 26, text
    if not (board.game and board.choices):  # a menu is meant to cover the game
        for (one, _, a), (other, _, b) in combinations(boxes, 2):
            apart = a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]
            assert apart or one == other == "HI-LO", (one, other)


def luminance(colour):
    linear = [c / 3294.6 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize(
    ("light", "dark"),
    [
        (theme.FELT_PRINT, theme.FELT),
        (theme.GOLD, theme.FELT),
        (theme.IVORY, theme.RED),
        (theme.MIST, theme.SLATE),
        *((colour, theme.SLATE) for colour in theme.SEAT_COLOURS),
    ],
)
def test_colours_that_meet_differ_in_brightness(light, dark):
    assert (luminance(light) + 0.05) / (luminance(dark) + 0.05) >= 4


def test_the_mat_shows_every_spot_with_its_payout_and_every_stake():
    board = BOARDS["dice-full-mat"]
    said = words(board)
    assert {spot_label(spot).lower() for spot in SPOTS} <= {word.lower() for word in said}
    assert (said.count("8:3"), said.count("5:1"), said.count("35:1")) == (2, 7, 2)
    kinds = {kind(0, "", 1, False).draw for kind in (chip, flat_chip)}
    chips = [p.art.args[:2] for p in pieces(Frame(board)) if p.art.draw in kinds]
    game = board.game
    assert sorted(chips) == sorted(
        (seat, str(stake))
        for seat, name in enumerate(game.players)
        for stake in game.bets[name].values()
    )


def test_the_mat_has_each_spot_where_the_layout_puts_it():
    board, spots = BOARDS["dice-own-chips"], {spot_label(spot).lower(): spot for spot in SPOTS}
    found = {}
    for text, _, (left, top, _, foot) in text_boxes(replace(board, result=False)):
        if text.lower() in spots and left < cells.LEFT + cells.WIDTH:
            column = int((left - cells.LEFT) / cells.WIDTH * COLUMNS)
            found[spots[text.lower()]] = round((top + foot) / 2), column
    rows = sorted({y for y, _ in found.values()})
    assert {spot: (rows.index(y), column) for spot, (y, column) in found.items()} == {
        spot: (place.row, place.column) for spot, place in PLACES.items()
    }


@pytest.mark.parametrize("name", ["offered-main", "offered-blocks", "offered-rows"])
def test_each_buttons_name_lies_on_the_spots_that_it_leads_to(name):
    board = replace(board_named(name), buttons=("RED", "WHITE", "BLUE"), keys=("", "", ""))
    mat, found = cells.cells(board.game.rules.form == "casino"), {}
    for piece in pieces(Frame(board)):
        if piece.art.draw is TAG and piece.art.args[0] in board.buttons:
            [found[piece.art.args[0]]] = (
                spot
                for spot, cell in mat.items()
                if abs(piece.x - 30 - cell.x) < cell.width / 2
                and 0 < piece.y - cell.top < cell.height
            )
    offers = zip(board.buttons, board.body.offered, strict=True)
    assert found == {button: spots[-1] for button, spots in offers if spots}


def test_the_buttons_go_by_this_builds_names():
    said = words(replace(BOARDS["cards-2"], buttons=("LEFT", "OK", "RIGHT")))
    assert {"LEFT", "OK", "RIGHT"} <= set(said)
    assert not {"LOWER", "GUESS", "HIGHER"} & set(said)


def test_a_match_shows_its_round_until_the_next_begins():
    assert "ROUND 1 OF 5" in words(board_named("offered-rows"))
    assert "ROUND 4 OF 5" in words(board_named("big-win"))
    assert "LAST ROUND" in words(board_named("last-round"))
    assert not any("ROUND" in word for word in words(BOARDS["dice-win"]))


def test_with_real_chips_it_says_what_to_pay_and_keeps_no_bank():
    said = words(BOARDS["dice-own-chips"])
    assert said[said.index("pays 35:1") - 1] == "Skip Even"
    assert "BANK" not in said


def test_a_seat_on_points_is_not_told_to_drink():
    board = guessing(cards(("Ann", "Bo"), 0), units={"Ann": "points", "Bo": "points"})
    assert words(board).count("points") == 2
    assert not any("sip" in word for word in words(board))


@pytest.mark.parametrize("chosen", [0, 7, 39])
def test_a_long_menu_scrolls_to_the_chosen_line(chosen):
    board = Board("", choices=tuple((f"Line {n}", "") for n in range(40)), chosen=chosen)
    assert f"Line {chosen}" in words(board)
    assert words(board).count("more") == (2 if chosen == 7 else 1)


@pytest.mark.parametrize("name", ["Zoë", "Łukasz", "Nguyễn", "Ελένη", "Дмитрий", "Şükrü"])
def test_european_and_vietnamese_names_need_no_system_font(name, system_fonts):
    system_fonts()
    assert "".join(part for _, part in lettering.runs(name, "bold")) == name


def test_accents_typed_apart_look_the_same():
    assert lettering.ink("Zoe\u0308", 30, "bold") == lettering.ink("Zoë", 30, "bold")


def test_letters_that_no_font_has_are_spelled_in_latin(system_fonts):
    system_fonts("NoSuchFont.ttf")
    assert lettering.runs("李 wins", "bold") == (("bold", "Li wins"),)


def test_a_system_font_sets_other_scripts_and_keeps_their_words_together(system_fonts):
    font = "DejaVuSans-Bold.ttf"
    if not (lettering.find_font(font) and lettering.features.check_feature("raqm")):
        pytest.skip("needs fonts-dejavu-core and libfribidi0")
    system_fonts(font)
    assert lettering.runs("שרה לוי said 9", "bold")[:2] == ((font, "שרה לוי"), ("bold", " "))


def test_the_images_font_sets_chinese_japanese_and_korean(system_fonts):
    font = "wqy-microhei.ttc"
    if not lettering.find_font(font):
        pytest.skip("needs fonts-wqy-microhei")
    system_fonts(font)
    assert lettering.runs("李さ김", "bold") == ((font, "李さ김"),)


def test_right_to_left_names_are_never_set_backwards(system_fonts, mocker):
    mocker.patch.object(lettering.features, "check_feature", return_value=False)
    system_fonts("DejaVuSans-Bold.ttf")
    [(_, spelled)] = lettering.runs("שרה", "bold")
    assert spelled.isascii()


@given(st.text(max_size=60), st.integers(60, 400))
def test_any_text_fits_and_can_be_drawn(text, width):
    fitted, size = lettering.fit(text, 40, width)
    assert lettering.measure(fitted, size) <= width
    assert lettering.ink(fitted, size, "bold").width <= width * 1.1 + 8


@pytest.mark.parametrize("name", CROWDED)
def test_the_most_crowded_boards_can_be_drawn(name):
    board = CROWDED[name]
    assert still(board, (160, 90)) != still(replace(board, headline=""), (160, 90))


def test_a_champions_long_name_is_whole_in_half_the_felt():
    shown = champions(Champions(("Bartholomew",), ""), 1370, 780, float("inf"))
    assert [p.art.args[0] for p in shown if p.art.draw is TEXT_IMAGE] == ["Bartholomew"]
