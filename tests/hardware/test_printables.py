import re
from fractions import Fraction

import pytest

pytest.importorskip("matplotlib", reason="needs the hardware extra")
pytest.importorskip("pypdfium2", reason="needs the hardware extra")
pytest.importorskip("reportlab", reason="needs the hardware extra")

from functools import cache
from itertools import cycle, product

from pypdfium2 import PdfDocument

from hardware.printables import __main__ as command
from hardware.printables import cards, dice, printables
from hardware.sheet import PAPERS, DoesNotFit, Sheet
from hilo_device.games.cards.rules import HOUSE_RULES, RANKS
from hilo_device.games.dice.rules import DiceRules
from hilo_device.games.dice.spot_names import spot_label
from hilo_device.games.dice.spots import COLUMNS, PAYTABLES, PLACES, SPOTS, payout_text
from hilo_device.words import languages
from tests.support import pseudo
from tests.support.sampling import sampled

A4 = PAPERS["a4"]


def words(pdf):
    pages = (page.get_textpage().get_text_bounded() for page in PdfDocument(pdf))
    return " ".join(" ".join(pages).split())


@pytest.mark.parametrize(("paper", "points"), [("a4", [595, 842]), ("letter", [612, 792])])
def test_each_is_one_page_of_its_paper_save_the_horseshoe(paper, points):
    pdfs = {name: PdfDocument(pdf) for name, pdf in printables(paper).items()}
    assert len(pdfs) == len(PAYTABLES) + 3
    assert [name for name, pdf in pdfs.items() if len(pdf) > 1] == ["horseshoe"]
    assert all(sorted(map(round, pdf[0].get_size())) == points for pdf in pdfs.values())


@pytest.mark.parametrize(("form", "paytable"), PAYTABLES)
def test_a_mat_has_its_spots_each_beside_its_payout(form, paytable):
    text = words(dice.mat(DiceRules(form, paytable=paytable), A4)).lower()
    for spot, pays in PAYTABLES[form, paytable].items():
        assert f"{spot_label(spot).lower()} {payout_text(pays)} " in text
    assert ("doubles" in text) == (form == "casino")
    assert ("this paytable favours the players" in text) == (paytable == "printed")


@pytest.mark.parametrize("paper", PAPERS.values())
def test_the_mat_has_each_spot_where_the_layout_puts_it(paper):
    page = PdfDocument(dice.mat(DiceRules("casino"), paper))[0]
    text, rules, corners = page.get_textpage(), DiceRules("casino"), {}
    for spot in SPOTS:
        label = spot_label(spot).upper() if SPOTS[spot].main else spot_label(spot)
        first, _ = text.search(
            f"{label} {payout_text(rules.pays(spot))}", match_case=True
        ).get_next()
        left, foot, _, _ = text.get_charbox(first)
        corners[spot] = round(left / page.get_width() * COLUMNS), round(foot / 20)
    rows = sorted({foot for _, foot in corners.values()}, reverse=True)
    assert {spot: (rows.index(foot), column) for spot, (column, foot) in corners.items()} == {
        spot: (place.row, place.column) for spot, place in PLACES.items()
    }


def test_the_dice_card_says_who_wins():
    assert "the biggest profit wins" in words(dice.rules_card(A4))


def test_the_paper_follows_the_rules():
    assert "HI 7:2" in words(dice.mat(DiceRules(payouts={"hi": Fraction(7, 2)}), A4))
    published, house = (
        words(cards.rules_card(A4, HOUSE_RULES[r])) for r in ("published", "six-three")
    )
    for text in ("deck of 39", "When 2 guessers", "the dealer owes 7", "the guesser owes 4"):
        assert text in published
    for text in ("deck of 52", "When 3 guessers", "the dealer owes 6"):
        assert text in house


def test_the_dice_card_has_every_paytable():
    assert "No In whites equal or adjacent 96 3:2 6:5" in words(dice.rules_card(A4))


def test_the_horseshoe_climbs_the_left_and_comes_down_the_right():
    across, down = zip(*map(cards.place, RANKS), strict=True)
    assert (across[0], across[6], across[12]) == (-1, 0, 1)
    assert down == down[::-1]
    assert list(down[6:]) == sorted(set(down))


@pytest.mark.parametrize("paper", PAPERS)
def test_the_horseshoe_has_each_place_once_in_its_plan_and_once_to_cut_out_on_three_pages(paper):
    pdf = cards.horseshoe(PAPERS[paper])
    assert len(PdfDocument(pdf)) == 3
    assert sorted(map(int, re.findall(r"counts (\d+)", words(pdf)))) == sorted([*RANKS, *RANKS])


def test_what_runs_off_the_page_is_refused():
    with pytest.raises(DoesNotFit):
        Sheet("", *A4).paragraph(20, 280, 100, "word " * 100, 4)


@cache
def english_words(paper):
    return {name: words(pdf) for name, pdf in printables(paper).items()}


@pytest.mark.parametrize(
    ("language", "paper"),
    sampled(product(languages()[1:], PAPERS), quick=zip(languages()[1:], cycle(PAPERS))),
)
def test_every_catalogue_fits_the_paper(language, paper):
    english, translated = english_words(paper), printables(paper, language)
    assert [name for name in english if english[name] == words(translated[name])] == []


@pytest.mark.parametrize("paper", sampled(PAPERS, quick=["a4"]))
def test_a_long_language_fits_and_leaves_no_english(paper, pseudo_language):
    text = " ".join(map(words, printables(paper, pseudo_language).values()))
    assert set(pseudo.plain_words(text)) == {"Hi", "Lo", "In", "HI", "LO", "IN"}  # the games' names


@pytest.mark.parametrize(
    ("message", "translation", "cause"),
    [
        ("Doubles", "Doubles " * 9, "Doubles .* is too long"),
        ("Tips", "ヒント", 'no "ヒント"'),
        ("The dealer looks at the next card, and shows nobody.", "word " * 900, "off the"),
    ],
)
def test_a_translation_that_cannot_be_printed_is_refused(
    message, translation, cause, pseudo_language, mocker
):
    mocker.patch.object(pseudo, "lengthened", lambda text: translation if text == message else text)
    with pytest.raises(DoesNotFit, match=cause):
        printables("a4", pseudo_language)


def test_the_command_writes_the_chosen_language(pseudo_language, tmp_path, mocker, capsys):
    mocker.patch.multiple(command, OUT=tmp_path, languages=lambda: ("en", pseudo_language))
    mocker.patch("sys.argv", ["printables", pseudo_language])
    assert command.main() == 0
    folders = {pdf.parent for pdf in tmp_path.rglob("*.pdf")}
    assert folders == {tmp_path / paper / pseudo_language for paper in PAPERS}
    mocker.patch("sys.argv", ["printables", "tlh"])
    with pytest.raises(SystemExit):
        command.main()
    assert "no catalogue for tlh" in capsys.readouterr().err
