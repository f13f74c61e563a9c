"""A wrong address, a router's name, a lost file, an old browser and a pasted name all lead on."""

import re
from pathlib import Path

import pytest

from hilo_device.settings.parsing import parse_settings
from hilo_device.web.owner.settings_form import FIELDS
from hilo_device.web.server.files import OLDEST_BROWSERS
from tests.web.test_safety import handshake

LEADS_TO = {
    "/K7QF2.": "/?typed=K7QF2",
    "/k7q%20f2)": "/?typed=K7QF2",
    "/K7QF": "/?typed=K7QF",
    "/K7QF22": "/?typed=K7QF22",
    "/Board/K7QF2": "/board?typed=K7QF2",
    "/K7QF2/board": "/board?typed=K7QF2",
    "/BOARD": "/board",
    "/Owner": "/owner",
    "/owner/settings.": "/owner",
    "//other.test/": "/?typed=OTHERTES",
    "/%ff%0d%0a": "/",
}


def test_a_mistyped_address_leads_to_a_page(serve):
    table = serve()
    assert {path: table.get(path).getheader("Location") for path in LEADS_TO} == LEADS_TO
    assert {table.get(page).status for page in LEADS_TO.values()} == {200}
    assert table.get("/favicon.ico", Accept="image/*").status == 404


def test_a_wrong_code_or_address_is_named_and_can_be_corrected(serve, browse):
    table = serve()
    guest = browse(table, path=f"/{table.code}.", size=(320, 568))
    say, field = guest.say, guest.page.get_by_label(guest.say["code.label"], exact=True)
    guest.reads(say("code.mistyped"))
    assert field.input_value() == table.code
    field.fill("aaaa a")
    guest.tap(say("code.open")).reads(say("code.wrong"))
    field.fill("K7Q")
    guest.tap(say("code.open")).reads(say("code.mistyped"))
    field.fill(f" {table.code.lower()}.")
    guest.tap(say("code.open")).reads(say("join.title"))
    board = browse(table, path=f"/Board/{table.code}")
    board.tap(say("code.open")).reads(say("board.scan"))


def test_a_routers_name_gets_the_page_only_if_no_other_site_could_hold_it(serve):
    table = serve()
    for name in ("hilo.localdomain", "hilo-2.local", "HILO.home", "hilo.local.", "hilo-12"):
        host = f"{name}:{table.port}"
        assert table.get("/", Host=host).status == 200
        assert handshake(table, host=host, origin=f"http://{host}") == 101
        assert handshake(table, host=host, origin="http://other.test") == 403
    address = f"http://127.0.0.1:{table.port}/board/K7QF2"
    for name in ("hilo.fritz.box", "hilo.local.other.test", "hilo-x.local", "hiloxlan", "bar-pi"):
        host = f"{name}:{table.port}"
        refusal = table.get("/board/K7QF2", Host=host)
        assert (refusal.status, refusal.getheader("Set-Cookie")) == (403, None)
        assert f'href="{address}"' in refusal.body.decode()
        assert handshake(table, host=host, origin=f"http://{host}") == 403


def test_a_browser_follows_an_unknown_name_to_the_tables_address(serve, browse):
    guest = browse(table := serve())
    guest.page.goto(f"http://bar-pi.test:{table.port}/{table.code}", wait_until="commit")
    guest.page.wait_for_url(f"http://127.0.0.1:{table.port}/{table.code}")
    guest.reads(guest.say("join.title"))


def lose(guest, file, times=None):
    """Reloads the page, with that file lost so many times. Returns the requests that were lost."""
    lost = []
    guest.page.route(f"**/{file}", lambda route: (lost.append(route), route.abort()), times=times)
    guest.page.reload(wait_until="commit")
    return lost


@pytest.mark.soak
@pytest.mark.usefixtures("slow")
@pytest.mark.parametrize("file", ["main.js", "dom.js", "base.css"])
def test_a_lost_file_is_fetched_again(serve, browse, file):
    guest = browse(serve())
    lost = lose(guest, file, times=2)
    guest.page.wait_for_event("response", lambda response: response.url.endswith(f"/{file}"))
    guest.reads(guest.say("join.title"))
    assert len(lost) == 2


@pytest.mark.soak
@pytest.mark.usefixtures("slow")
@pytest.mark.parametrize("path", ["/", "/owner"])
def test_a_file_that_stays_lost_is_explained_and_the_reloads_stop(serve, browse, path):
    guest = browse(serve(), path=path)
    lost = lose(guest, "dom.js")
    guest.page.get_by_text("did not arrive").wait_for()
    assert len(lost) == 4
    guest.page.unroute("**/dom.js")
    guest.tap("Try again").page.locator("#page > *").first.wait_for(state="attached")
    assert not guest.page.get_by_text("did not arrive").count()


@pytest.mark.soak
@pytest.mark.usefixtures("slow")
def test_a_file_that_is_slow_is_explained_until_it_comes(serve, browse):
    guest, held = browse(serve()), []
    guest.page.clock.install()
    guest.page.route("**/dom.js", lambda route: held.append(route))
    with guest.page.expect_request("**/dom.js"):
        guest.page.reload(wait_until="commit")
    guest.page.clock.fast_forward(11_000)
    guest.page.get_by_text("did not arrive").wait_for()
    held[0].continue_()
    guest.page.get_by_text("did not arrive").wait_for(state="detached")


@pytest.mark.parametrize("lacks", ["styles", "syntax"])
def test_an_old_browser_is_told_which_will_do(serve, browse, lacks):
    guest = browse(serve())
    if lacks == "styles":
        guest.page.add_init_script("CSS.supports = () => false")
    else:
        unreadable = {"body": "a ?! b", "content_type": "text/javascript"}
        guest.page.route("**/main.js", lambda route: route.fulfill(**unreadable))
    guest.page.reload()
    guest.page.get_by_text(re.compile(f"too old.*{OLDEST_BROWSERS}")).wait_for()
    guest.errors.clear()


def test_the_manual_names_the_oldest_browsers():
    manual = (Path(__file__).parents[2] / "docs/players/phones.md").read_text("utf-8")
    assert all(browser in manual for browser in OLDEST_BROWSERS.split(", "))


def test_a_pasted_name_is_trimmed_wherever_it_comes_in(serve, phone):
    pasted = "\u2066Mia\u2069\u200b"
    table = serve()
    assert phone(table, pasted).sees(lambda view: view["me"])["seats"][0]["name"] == "Mia"
    assert phone(table).tries("sit", name="\u200eMia") == "NAME_TAKEN"
    settings = parse_settings(
        f'players = ["{pasted}"]\n[venue]\nname = "{pasted}"\nline = "\u200b"\n'
        f'[mqtt]\nname = "{pasted}"'
    )
    assert (*settings.players, settings.venue.name, settings.mqtt.name) == ("Mia",) * 3
    assert settings.venue.line == ""
    assert FIELDS["players"].value_from("Ann\n\u200b\nBo") == ["Ann", "Bo"]
