"""Each browser gets the pages in its own language. The board's is the table's."""

import json
import re
from collections import Counter

import pytest
from babel import Locale

from hilo_device.registry import KINDS
from hilo_device.table.commands import BUTTONS
from hilo_device.table.owner import ChangeSetting
from hilo_device.web import page_words
from hilo_device.web.server.files import page_files
from hilo_device.words import catalogue_of, languages, own_name, speaking
from tests.support import pseudo
from tests.web.owner import Visitor, new_code, submit
from tests.web.wording import Wording

XX = pseudo.CODE


def language_of(table, path="/", accepts="", **headers):
    html = table.get(path, **{"Accept-Language": accepts}, **headers).body.decode()
    return re.search(r'<html lang="(\w+)"', html)[1]


def test_the_choice_comes_first_then_the_browser_then_the_table(serve_in):
    table = serve_in(XX)
    for path in ("/", "/ABCDE", "/owner"):
        assert language_of(table, path, "en-GB,xx;q=0.9") == "en"
        assert language_of(table, path, "zz-ZZ, EN;q=0.5") == "en"
        assert language_of(table, path, "zz,*;q=0.1") == XX
        assert language_of(table, path, "en", Cookie="hilo_language=xx") == XX
        assert language_of(table, path, "en", Cookie="hilo_language=../xx") == "en"
    assert language_of(table, "/board/ABCDE", "en", Cookie="hilo_language=en") == XX
    assert table.get("/in/zz/web/page/words.js").status == 404


def test_only_one_language_is_sent_and_the_page_stays_small(serve_in):
    table = serve_in(XX)
    assert pseudo.lengthened("This page needs JavaScript.")[:9] in table.get("/").body.decode()
    files = [name for name in page_files() if "/owner/" not in name]
    for code in (XX, *languages()[1:]):
        sent = [table.get(f"/in/{code}/{name}", **{"Accept-Encoding": "gzip"}) for name in files]
        assert {each.status for each in sent} == {200}
        assert sum(len(each.body) for each in sent) < 150_000
        module = table.get(f"/in/{code}/web/page/words.js").body.decode()
        assert json.loads(module.partition("WORDS = ")[2][:-2]) == Wording(code).entries
        assert "Take a seat" not in module


def test_the_owner_is_answered_in_the_pages_language(serve_in):
    owner = Visitor(table := serve_in(XX, table_speaks="en"))
    owner.enter(new_code(table))
    titles = [owner.ask("overview", language=code)["settings"][0]["title"] for code in ("en", XX)]
    assert titles == ["The venue", pseudo.lengthened("The venue")]
    mistake = owner.ask("set", key="dice.starting_chips", text="many", language=XX)["mistake"]
    assert mistake.startswith(pseudo.lengthened("Type a whole number")[:8])
    assert owner.tries("overview", language="zz").status == 400


@pytest.mark.parametrize("code", languages()[1:])
def test_a_browsers_plural_rules_pick_the_catalogues_form(code):
    """Babel has the same rules as browsers: those of the Unicode CLDR."""
    kind_of, form_of = Locale.parse(code).plural_form, catalogue_of(code).plural
    for count in range(1000):
        assert form_of(page_words.COUNTS[kind_of(count)]) == form_of(count)


def test_each_language_has_a_name_of_its_own():
    assert len(set(map(own_name, languages()))) == len(languages())


def test_the_pages_share_the_tables_words_for_cards_and_spots(pseudo_language, mocker):
    from hilo_device.games.dice.spot_names import spot_label
    from hilo_device.texts import seats

    mocker.patch.object(pseudo.PseudoCatalogue, "pgettext", lambda _, *both: "|".join(both))
    page = Wording(pseudo_language)
    with speaking(pseudo_language):
        assert [page[f"rank.{n}"] for n in range(1, 14)] == [
            seats.rank_name(n) for n in range(1, 14)
        ]
        assert [page[f"symbol.{n}"] for n in range(8)] == [*map(seats.symbol_name, range(8))]
        assert page["sign.12"] == seats.rank_sign(12)
        assert page["spot.no-hi"] == spot_label("no-hi")
    assert page["undo"] == "phone page|Undo"


def test_an_entry_that_cannot_be_read_is_not_dropped(tmp_path, mocker):
    (file := tmp_path / page_words.PHONE_WORDS).parent.mkdir(parents=True)
    file.write_text("export const WORDS = {\n  a: `A`,\n};\n")
    mocker.patch.object(page_words, "PACKAGE", tmp_path)
    with pytest.raises(ValueError, match="a: `A`"):
        list(page_words.messages(page_words.PHONE_WORDS))


def test_no_game_takes_a_key_of_another_or_of_the_shared_page():
    keys = Counter(message.key for message in page_words.messages(page_words.PHONE_WORDS))
    assert [key for key, uses in keys.items() if uses > 1] == []


@pytest.mark.parametrize("kind", KINDS)
def test_the_shared_pages_name_no_game(kind):
    naming = re.compile(rf"""["`]{kind}["`.]|\.{kind} |games/{kind}""")
    shared = (page_words.PACKAGE / "web/page").rglob("*.*")
    assert [file.name for file in shared if naming.search(file.read_text("utf-8"))] == []


@pytest.mark.soak
@pytest.mark.usefixtures("slow")
def test_a_phone_follows_its_browser_and_can_change_and_the_board_follows_the_table(
    serve_in, browse
):
    table, say = serve_in(XX, table_speaks="en"), Wording(XX)
    board = browse(table, path=f"/board/{table.code}", language=XX).reads("Scan to join")
    ann = browse(table, "Ann", language=XX).tap(say("lobby.addSeat")).reads(say["symbol.1"])
    browse(table, "Bo").reads("Ann is choosing a game").reads("Fish")
    ann.tap(say("menu")).choose(**{say["language"]: "English"}).reads("Choose a game")
    ann.page.reload()
    ann.reads("Choose a game").reads("Fish")
    assert ann.page.evaluate("document.documentElement.lang") == "en"
    assert table.state.settings.language == "en"
    submit(table, BUTTONS, ChangeSetting("language", XX))
    board.reads(say("board.scan")).reads(say["symbol.1"])
    assert [seat.name for seat in table.loop.table.view.gathered] == ["Ann", "Fish", "Bo"]
