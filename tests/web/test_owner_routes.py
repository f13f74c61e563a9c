"""The owner's routes on the real server: who gets in, and what the table then does."""

import json
import re

import pytest

from hilo_device.games.cards.moves import CardFeat
from hilo_device.games.cards.settings import CardSettings
from hilo_device.mqtt.status import BrokerFault, BrokerStatus, SharedHolder, summary
from hilo_device.owner import access
from hilo_device.owner.files import FileKind
from hilo_device.owner.jobs import PageRequest
from hilo_device.settings.parsing import parse_settings
from hilo_device.table.commands import OWNER
from hilo_device.table.owner import ChangeSetting
from hilo_device.web.owner import answers
from hilo_device.web.owner.settings_form import FIELDS
from hilo_device.web.server.main import ROUTES
from tests.support import people as do
from tests.support.records import records_in
from tests.support.served import Served, until
from tests.web.owner import SETTINGS, Visitor, new_code, submit

# Each would succeed for the owner.
MESSAGES = {
    "overview": {},
    "set": {"key": "cards.nightly_cap", "text": "0"},
    "strike": {"name": "Ann"},
    "forget": {"name": "Ann"},
    "allow": {"name": "Rude"},
    "new-night": {},
    "set-date": {"seconds": 1_900_000_000, "zone": "Asia/Tokyo", "minutesAhead": 540},
    "self-test": {},
    "look": {},
    "picture": {},
    "make": {"file": "backup"},
    "progress": {"file": "backup"},
    "read": {"file": "backup", "from": 0},
    "begin-upload": {"size": 2},
    "upload": {"from": 0, "data": "UEs="},
    "install": {"held": "previous", "version": "1.2.0"},
    "close": {},
}
PATHS = ["/owner/camera.jpg", *(f"/owner/file/{kind.value}" for kind in FileKind)]


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    from hilo_device.sim.driver import TableDriver

    with TableDriver(parse_settings(SETTINGS), folder := tmp_path_factory.mktemp("data")) as table:
        do.start_dice(table)
        do.bet_and_lock(table, ("hi", None), ("lo", None))
        table.roll(1, 2, 6)
        do.end_game(table)
    return folder


@pytest.fixture(scope="module")
def table(data):
    with Served(SETTINGS, data) as table:
        yield table
        assert table.loop.bugs == 0


@pytest.fixture
def owner(table):
    owner = Visitor(table)
    assert owner.enter(new_code(table)) == 200
    return owner


def refused_everywhere(visitor):
    asked = [visitor.tries(do, **fields) for do, fields in MESSAGES.items()]
    return {response.status for response in (*asked, *map(visitor.send, PATHS))} == {403}


def test_these_tests_know_every_message_and_route():
    assert set(MESSAGES) == set(answers.REQUESTS)
    paths = ["/owner", "/owner/enter", "/owner/ask", "/owner/upgrade/0", *PATHS]
    owners = [route.regex for route in ROUTES if route.regex.pattern.startswith("/owner")]
    assert [any(map(regex.match, paths)) for regex in owners] == [True] * 6


def test_a_seated_guest_is_refused_at_every_route_and_message(table, owner, phone):
    guest = phone(table, "Di")
    assert owner.download("backup").status == 200  # so there is something to take
    before, token = table.state, guest.cookie.split("=")[1]
    for cookie in ("", guest.cookie, f"hilo_owner={token}", "hilo_owner="):
        visitor = Visitor(table, cookie)
        assert refused_everywhere(visitor)
        assert {visitor.enter(code) for code in ("", table.code, token, "é" * 10)} == {403}
    for do_, fields in MESSAGES.items():
        assert guest.tries(do_, **fields, ask="owner")
    assert table.state == before
    assert b"Crown" not in Visitor(table).send("/owner").body
    assert owner.ask("overview")["venue"] == "The Crown"


def test_another_site_cannot_use_the_owners_cookie(owner):
    message = json.dumps({"do": "new-night"})
    assert owner.send("/owner/ask", message, Origin="http://other.test").status == 403
    assert owner.send("/owner/ask", message, Host="other.test").status == 403


def test_a_code_works_once_and_a_new_one_closes_the_page(table):
    first, second, code = Visitor(table), Visitor(table), new_code(table)
    cookie = first.send("/owner/enter", code).getheader("Set-Cookie")
    assert all(part in cookie for part in ("HttpOnly", "SameSite=Strict", "Path=/owner"))
    first.cookie = cookie.split(";")[0]
    assert (first.tries("overview").status, second.enter(code)) == (200, 403)
    assert second.enter(new_code(table)) == 200
    assert refused_everywhere(first)
    second.ask("close")
    assert refused_everywhere(second)


@pytest.mark.parametrize("what", ["CODE_LASTS", "PAGE_LASTS"])
def test_the_code_and_the_page_expire(table, what, monkeypatch):
    monkeypatch.setattr(access, what, 0)
    late = Visitor(table)
    assert late.enter(new_code(table)) == (403 if what == "CODE_LASTS" else 200)
    assert refused_everywhere(late)


@pytest.mark.parametrize(
    ("key", "text", "cause"),
    [
        ("cards.nightly_cap", "1000", "a whole number from 0 to 999"),
        ("cards.nightly_cap", "1.5", "a whole number from 0 to 999"),
        ("dice.min_stake", "", "a whole number from 1 to 9999"),
        ("cards.preset", "sixthree", "from the list"),
        ("cards.dealer_pays", "10", "two numbers"),
        ("dice.min_stake", "61", '"Minimum bet" cannot be above "Maximum bet"'),
        ("players", "Bill\nBiII", "BiII looks the same"),
        ("players", "Ann\nB\u202eo", "B?o: It has a character"),
        ("players", "\n".join(f"A{n}" for n in range(65)), "The most is 64"),
        ("venue.line", "x" * 73, "The most is 72"),
        ("venue.time_zone", "Mars", "does not know this time zone"),
    ],
    ids=range(11),
)
def test_a_mistake_is_refused_with_its_cause(table, owner, key, text, cause):
    before = table.state.settings
    assert cause in owner.ask("set", key=key, text=text)["mistake"]
    assert table.state.settings == before


def test_every_field_is_refused_in_plain_german(owner):
    for key in FIELDS:
        english, german = (
            owner.ask("set", key=key, text="5000" * 30, language=code)["mistake"]
            for code in ("en", "de")
        )
        assert ("time zone" in english) == (key == "venue.time_zone")
        assert not set(english.lower().split()) & set(re.findall("[a-z]{3,}", german.lower()))
        assert "_" not in german
    cap = owner.ask("set", key="cards.nightly_cap", text="5000", language="de")
    assert cap == {"mistake": "Gib eine ganze Zahl von 0 bis 999 ein."}


def test_every_field_takes_what_it_shows_and_each_choice(table, owner):
    before = table.state.settings
    for field in (each for group in owner.ask("overview")["settings"] for each in group["fields"]):
        for text in (*(value for value, _ in field["choices"][:3]), field["value"]):
            assert owner.ask("set", key=field["key"], text=text) == {}, field
    assert table.state.settings == before


def test_the_regulars_are_changed_and_kept(serve, tmp_path):
    owner = Visitor(table := serve(SETTINGS, tmp_path))
    owner.enter(new_code(table))
    owner.ask("set", key="players", text=" Åsa \r\n\n李雷\n")
    owner.ask("set", key="cards.dealer_pays", text="10, 5")
    submit(table, OWNER, ChangeSetting("phones.enabled", False))
    until(lambda: not table.loop.owner.access.seconds_left)
    table.close()
    settings = serve(SETTINGS, tmp_path).state.settings
    assert (settings.players, settings.of(CardSettings).dealer_pays) == (("Åsa", "李雷"), (10, 5))


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ('{"do": "set", "key": "wifi.password", "text": "12345678"}', 400),
        ('{"do": "set", "key": "owner.reset_pin", "text": "true"}', 400),
        ('{"do": "set", "key": ["players"], "text": 1}', 400),
        ('{"do": "set", "key": "venue.name", "text": "\\ud800"}', 200),
        ('{"do": "strike", "name": "Nobody"}', 400),
        ('{"do": "make", "file": "../hilo.db"}', 400),
        ('{"do": "set-date", "seconds": NaN, "zone": "", "minutesAhead": 0}', 400),
        ('{"do": "set-date", "seconds": 5, "zone": "", "minutesAhead": 0}', 200),
        ("[" * 16_000, 400),
        (b"\xff", 400),
        ("\x7f" * 60_000, 413),
    ],
    ids=range(11),
)
def test_bad_requests_change_nothing_and_the_server_stays(table, owner, body, status):
    before = table.state
    assert owner.send("/owner/ask", body).status == status
    assert table.state == before
    assert owner.ask("overview")


@pytest.mark.parametrize(
    ("old", "phones", "offered", "kept"),
    [
        ("auto", "Europe/Kiev", None, "Europe/Kiev"),
        ("Europe/Kyiv", "Europe/Kiev", None, "Europe/Kyiv"),
        ("Europe/London", "Europe/Kiev", "Europe/Kiev", "Europe/London"),
        ("UTC+2", "Europe/Kiev", "Europe/Kiev", "UTC+2"),
        ("auto", "Mars/\0", "UTC+2", None),
        ("auto", "Etc/GMT-2", "UTC+2", None),
        ("Europe/Kyiv", "", "UTC+2", "Europe/Kyiv"),
    ],
)
def test_the_date_comes_from_the_phone(table, owner, old, phones, offered, kept, mocker):
    """It asks before it replaces a zone, or stores one that has no summer time."""
    owner.ask("set", key="venue.time_zone", text=old)
    table.date.true, asked = False, mocker.spy(table.date, "set")
    assert owner.ask("overview")["date"] is None
    phone = {"seconds": 1_900_000_000, "zone": phones, "minutesAhead": 120}
    assert owner.ask("set-date", **phone).get("zones", {}).get("phone") == offered
    if offered:
        owner.ask("set-date", **phone, takeZone=False)
    assert until(lambda: owner.ask("overview")["date"])
    asked.assert_called_once_with(1_900_000_000)
    assert table.state.settings.venue.time_zone == kept
    owner.ask("set-date", **phone, takeZone=True)
    assert table.state.settings.venue.time_zone == (offered or phones)


def test_a_download_comes_whole_in_many_parts(owner, data, monkeypatch):
    monkeypatch.setattr(answers, "CHUNK", 100)
    response = owner.download("records")
    ((_, record),) = records_in(data, pytest.fail)
    assert response.body == f"{json.dumps(record)}\n".encode()
    assert re.search('"hilo-records-the-crown-.*jsonl"', response.getheader("Content-Disposition"))
    assert response.getheader("Cache-Control") == "no-store"


def test_the_overview_holds_no_password_and_no_sips(owner):
    overview = owner.ask("overview")
    assert "sesame" not in json.dumps(overview)
    assert {key for night in overview["nights"] for key in night} == {
        *("title", "day", "games", "kinds", "players", "hours", "undated"),
        *("ordinal", "groups", "cameBack", "champions", "faults"),
    }


def test_the_bars_records_and_the_brokers_fault_are_shown(table, owner):
    records = {CardFeat.LONG_ODDS: (SharedHolder("Rude", 9, "Window"),)}
    status = BrokerStatus(fault=BrokerFault.BAD_LOGIN, others=1, records=records)
    context = table.loop.console.context
    table.loop.devices.inbox.put(PageRequest(lambda: setattr(context, "broker", status)))
    assert until(lambda: owner.ask("overview")["faults"]) == [summary(status)]
    assert owner.ask("overview")["records"][3]["feats"][0]["holders"][0][0] == "Rude"
    owner.ask("strike", name="Rude")
    assert table.state.notes.struck == ("Rude",)


def test_past_nights_follow_a_new_night_and_the_language(serve, phone):
    table = serve()
    ann, owner = phone(table, "Ann"), Visitor(table)
    owner.enter(new_code(table))

    def past(**fields):
        return [night["title"] for night in owner.ask("overview", **fields)["nights"][1:]]

    ann.does("start", game="dice", choices={}, bots=0).does("stakes", stakes={"hi": 1})
    ann.does("ready", on=True).does("roll").does("end")
    assert past() == []
    owner.ask("new-night")
    (english,), (spanish,) = past(), past(language="es")
    assert english != spanish
