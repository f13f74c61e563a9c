"""Reactions reach the other pages and the TV, within their limit, and change nothing else."""

import json

from hilo_device.app.devices import Submission
from hilo_device.table.commands import OWNER
from hilo_device.table.owner import ChangeSetting
from hilo_device.web.owner.settings_form import FIELDS
from hilo_device.web.server.reactions import RATE
from tests.support.served import until


def react(phone, *faces):
    for face in faces:
        phone.socket.send(json.dumps({"do": "react", "face": face}))
    heard(phone)


def heard(phone):
    """Every reaction so far. The answer to a ping comes after them."""
    phone.socket.send('{"do":"ping"}')
    while phone.receive() != {}:
        pass
    reactions = filter(None, (json.loads(text).get("reaction") for text in phone.heard))
    return [(each["from"]["name"], each["face"]) for each in reactions]


def on_tv(table):
    return [(each.seat.name, each.face) for each in table.loop.devices.tv.board.reactions]


def test_a_reaction_reaches_the_others_and_leaves_the_table_alone(serve, phone):
    table = serve()
    ann, bo, board = phone(table, "Ann"), phone(table, "Bo"), phone(table, board=True)
    state, screen = table.state, table.loop.outputs.shown.output.screen
    react(ann, "wow")
    assert (heard(ann), heard(bo), heard(board)) == ([], [("Ann", "wow")], [("Ann", "wow")])
    assert until(lambda: on_tv(table)) == [("Ann", "wow")]
    assert (table.state, table.loop.outputs.shown.output.screen) == (state, screen)
    assert heard(phone(table)) == []


def test_only_a_seat_reacts_with_a_listed_face_and_within_its_limit(serve, phone):
    table = serve()
    ann, bo, watcher = phone(table, "Ann"), phone(table, "Bo"), phone(table)
    react(watcher, "wow")
    react(ann, "Drink up!", "../icon", *["laugh"] * 20)
    ann.connect()  # a new socket brings no new allowance
    react(ann, *["laugh"] * 20)
    react(bo, "cry")
    *anns, last = heard(watcher)
    assert (set(anns), last) == ({("Ann", "laugh")}, ("Bo", "cry"))
    assert RATE[1] <= len(anns) < 2 * RATE[1]


def test_the_owner_turns_them_off(serve, phone):
    table = serve()
    ann, bo = phone(table, "Ann"), phone(table, "Bo")
    change = ChangeSetting(FIELDS["phones.reactions"].key, False)
    table.loop.devices.inbox.put(Submission(OWNER, change))
    ann.sees(lambda view: not view["reactions"])
    react(ann, "wow")
    assert heard(bo) == on_tv(table) == []


# A face soon goes, so each page notes those that it shows.
NOTE_FACES = """log => {
    window.faces = [];
    new MutationObserver(() => {
        for (const each of log.children) faces.push(`${each.innerText} ${each.firstChild.alt}`);
    }).observe(log, { childList: true });
}"""


def test_a_face_tapped_on_one_page_shows_on_all_and_goes(serve, browse):
    table = serve()
    board = browse(table, size=(1280, 720), path=f"/board/{table.code}")
    ann, bo = browse(table, "Ann", size=(320, 568)), browse(table, "Bo")
    for each in (ann, bo, board):
        each.page.locator(".reactions").evaluate(NOTE_FACES)
    ann.tap("React", "Wow!")
    for each in (ann, bo, board):
        assert until(lambda page=each.page: page.evaluate("faces")) == ["Ann Wow!"]
        each.page.locator(".reactions figure").wait_for(state="detached")
    assert not board.button("React").count()
    table.loop.devices.inbox.put(Submission(OWNER, ChangeSetting("phones.reactions", False)))
    bo.button("React").wait_for(state="detached")
