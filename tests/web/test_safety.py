"""Who gets in, what they are sent, and how much the server takes."""

import gzip
import http.client
import json
import re
import socket
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import pytest
import websocket

from hilo_device.app.devices import Submission
from hilo_device.link import encode
from hilo_device.table.commands import BUTTONS
from hilo_device.table.groups import NewGroup
from hilo_device.table.phones import NewCode
from hilo_device.views.tv.theme import SEAT_COLOURS
from hilo_device.web.page_words import PHONE_WORDS
from hilo_device.web.server import limits
from hilo_device.web.server.files import page_files
from tests.support.served import PATIENCE, Served
from tests.web.owner import Visitor, new_code

SEED_OF_A_FIVE = 8  # the first card that it deals
NOBODY = {"phones": {}, "boards": [], "leftOut": [], "shutOut": {}, "requests": {}}


def start(host, game="cards", **options):
    return host.does("start", game=game, **{"choices": {}, "bots": 0, **options})


def handshake(table, **options):
    try:
        url = f"ws://127.0.0.1:{table.port}/socket"
        opened = websocket.create_connection(url, PATIENCE, http_no_proxy=["127.0.0.1"], **options)
    except websocket.WebSocketBadStatusException as error:
        return error.status_code
    opened.shutdown()
    return opened.status


def closed(phone):
    try:
        while phone.receive() is not None:
            pass
    except (ConnectionError, websocket.WebSocketConnectionClosedException):
        pass
    return True


def test_host_and_origin_are_checked(serve):
    table = serve()
    own, other = f"hilo.local:{table.port}", f"other.test:{table.port}"
    for path in ("/", "/in/en/web/page/main.js", "/ping"):
        assert table.get(path, Host=own).status < 300
        assert table.get(path, Host=other).status == 403
        assert table.get(path, Host=f"hilo.{other}").status == 403
    assert table.get("/", "POST").status == 403
    assert handshake(table, host=own, origin=f"http://{own}") == 101
    assert handshake(table, host=own, origin=f"http://{other}") == 403
    assert handshake(table, host=own, origin="http://hilo.local:81") == 403
    assert handshake(table, host=other, origin=f"http://{other}") == 403  # as after DNS rebinding
    assert handshake(table, suppress_origin=True) == 403


def test_the_page_comes_whole_from_the_package_and_is_small(serve):
    table, sizes = serve(), []
    for name, content in page_files().items():
        if "/owner/" not in name:
            sent = table.get(f"/in/en/{name}", **{"Accept-Encoding": "gzip"})
            zipped = sent.getheader("Content-Encoding")
            whole = (gzip.decompress(sent.body) if zipped else sent.body) == content
            assert whole or name == PHONE_WORDS  # which is sent in one language
            sizes.append(len(sent.body))
    assert sum(sizes) < 150_000
    page = table.get("/")
    assert page.getheader("Content-Security-Policy").startswith("default-src 'self';")
    assert re.fullmatch(r"hilo_phone=\w{32}; HttpOnly;.*SameSite=Lax", page.getheader("Set-Cookie"))
    for name in ("web/page/../../link.py", "web/page/types.d.ts", "games/cards/phone.py"):
        assert table.get(f"/in/en/{name}").status == 404


def test_the_seats_have_the_colours_of_the_tv():
    colours = re.findall(r"--seat: #(\w+)", page_files()["web/page/base.css"].decode())
    assert tuple(tuple(bytes.fromhex(colour)) for colour in colours) == SEAT_COLOURS


def test_without_the_code_nothing_is_sent_and_guessing_it_is_slowed(serve, phone):
    table = serve()
    ann = phone(table, "Ann")
    assert phone(table, code="").heard == ['{"closed":"code"}']
    assert phone(table, code="", board=True).heard == ['{"closed":"code"}']
    assert phone(table, code=table.code.lower()).view["seats"][0]["name"] == "Ann"
    answers = [phone(table, code="AAAAA").closed for _ in range(12)]
    assert (answers[:10], answers[-1]) == (["code"] * 10, "tries")
    assert phone(table).closed == "tries"  # or the right one would stand out
    ann.connect()
    assert ann.view["me"]["place"] == 0


def test_a_new_code_shuts_watchers_out_and_is_told_to_nobody(serve, phone):
    table = serve()
    ann, watcher, board = phone(table, "Ann"), phone(table), phone(table, board=True)
    old = table.code
    assert board.sees(lambda view: view["invitation"])["invitation"]["code"] == old
    table.loop.devices.inbox.put(Submission(BUTTONS, NewCode()))
    assert closed(watcher)
    assert closed(board)
    ann.does("add-seat")
    assert not [text for each in (ann, watcher, board) for text in each.heard if table.code in text]


def test_a_board_outlasts_its_group_but_shows_no_later_code(serve, phone):

    table = serve()
    board = phone(table, board=True).does("arrive", board=True)
    board.sees(lambda view: view["invitation"])
    table.loop.devices.inbox.put(Submission(BUTTONS, NewGroup()))
    board.sees(lambda view: not view["invitation"])
    board.connect()
    phone(table, "Zed")
    board.sees(lambda view: view["seats"])
    assert board.tries("sit", name="Bo") == "WRONG_CODE"
    assert not [text for text in board.heard if table.code in text]


def test_points_can_be_chosen_between_games_and_only_for_the_senders_seat(serve, phone):
    table = serve()
    ann, bo = phone(table, "Ann"), phone(table, "Bo")
    ann.does("points", on=True, seat=table.loop.table.view.gathered[1].id)
    assert [seat["points"] for seat in ann.view["seats"]] == [True, False]
    assert bo.tries("points", on="yes") == "NOT_ALLOWED"
    assert bo.tries("guess", rank=7) == "NOT_NOW"


def test_a_phone_acts_only_for_its_own_seat_and_only_the_host_for_all(serve, phone):
    table = serve("[cards]\nlock_points = true")
    ann, bo, watcher = phone(table, "Ann"), phone(table, "Bo"), phone(table)
    game = {"game": "cards", "bots": 0}
    assert bo.tries("start", **game, choices={}, host=True) == "NOT_HOST"
    assert ann.tries("remove-seat", seat=1) == "NOT_YOUR_SEAT"
    for choices in ({"cards.unit": "sips"}, {"cards.nightly_cap": 0}, {"cards.preset": "mine"}):
        assert ann.tries("start", **game, choices=choices) == "NOT_ALLOWED"
    ann.drop()  # so the next to have sat is host
    bo.sees(lambda view: view["host"] == 1)
    start(bo, first=1, choices={"cards.preset": "full-deck"})
    assert sum(table.game.left) == 52
    assert bo.tries("guess", rank=7, seat=0) == "NOT_YOUR_SEAT"
    watcher.catch_up(table)
    assert watcher.tries("guess", rank=7, seat=0) == "NO_SUCH_SEAT"


def test_no_byte_to_anyone_but_the_dealer_depends_on_the_card(serve, phone):
    def heard(seed):
        table = serve(seed=seed)
        dealer, guesser, caller = (phone(table, name) for name in ("Ann", "Bo", "Cy"))
        others = guesser, caller, phone(table), phone(table, board=True)
        start(dealer, first=0)
        card = dealer.view["me"]["card"][0]
        assert card == table.state.play.hidden

        def then(mover, do, **fields):
            mover.catch_up(table)
            mover.tries(do, **fields)

        then(caller, "call", rank=5)
        then(guesser, "guess", rank=5)
        then(caller, "answer", said="right")
        then(guesser, "undo")
        then(caller, "show", rank=5)
        then(guesser, "guess", rank=5)
        then(caller, "points", on=True)
        for other in others:
            other.sees(lambda view: view["seats"][2:] and view["seats"][2]["points"])
        streams = [other.heard[:] for other in others]
        others[0].connect()
        return card, [fields_of(stream) for stream in (*streams, others[0].heard[-1:])]

    def fields_of(stream):
        """All of it, in order, but for what goes by chance or the clock, and not by the game."""
        left_out, kept = ("run", "invitation", "countdown"), []
        for message in map(json.loads, stream):
            fields = message.get("view") or message.get("change") or message
            kept.append({key: value for key, value in fields.items() if key not in left_out})
        return [json.dumps(fields) for fields in kept if fields]

    (right, first), (wrong, second) = heard(SEED_OF_A_FIVE), heard(0)
    assert right == 5 != wrong
    assert first == second


def test_bad_messages_are_refused_and_harm_nobody(serve, phone):
    table = serve()
    ann, bo = phone(table, "Ann"), phone(table)
    for name in ("x" * 41, "a\u202eb", "\u200b", "\ud800", "a\x00"):
        assert bo.tries("sit", name=name) == "BAD_NAME"
    start(ann, "dice")
    before = table.state
    for stakes in ({"hi": -1}, {"hi": 10**40}, {"hi": 1.5}, {"hi": True}, {"up": 1}, [], None):
        assert ann.tries("stakes", stakes=stakes)
    for do in ("guess", "sit", "start", "wipe", None, ["undo"], {}):
        assert ann.tries(do, game=[], name=7)
    assert ann.tries("ready", on=True, step=None) == "NOT_ALLOWED"
    too_long = ann.message("stakes", stakes={"hi": 1}, padding="x" * limits.MESSAGE_BYTES)
    for text in ("", "{", "[" * 2000, "null", '{"tab": 1, "n": 1}', too_long):
        ann.connect()
        ann.socket.send(text)
        assert closed(ann)
    assert (table.state.play, table.state.notes) == (before.play, before.notes)
    assert table.state.step == before.step
    bo.does("sit", name="Bo")


def test_fragments_are_taken_and_compression_is_declined(serve, phone):
    table = serve()
    ann = phone(table)
    text = ann.message("sit", name="Ann")
    ann.socket.send_frame(websocket.ABNF.create_frame(text[:9], websocket.ABNF.OPCODE_TEXT, 0))
    ann.socket.send_frame(websocket.ABNF.create_frame(text[9:], websocket.ABNF.OPCODE_CONT, 1))
    ann.sees(lambda view: view["me"])
    offer = ["Sec-WebSocket-Extensions: permessage-deflate"]
    url = f"ws://127.0.0.1:{table.port}/socket"
    other = websocket.create_connection(url, header=offer, http_no_proxy=["127.0.0.1"])
    other.shutdown()
    assert "sec-websocket-extensions" not in other.getheaders()


def test_too_many_messages_pages_or_connections_are_turned_away(serve, phone, opened):
    table = serve()
    ann, chatty = phone(table, "Ann"), phone(table)
    chatty.socket.sock.sendall(websocket.ABNF.create_frame('{"do":"ping"}', 1).format() * 500)
    assert closed(chatty)
    assert chatty.heard.count("{}") < 250
    ann.drop()
    answers = [phone(table).closed for _ in range(limits.SOCKETS_EACH + 2)]
    assert (answers[: limits.SOCKETS_EACH - 2], answers[-1]) == (
        [None] * (limits.SOCKETS_EACH - 2),
        "full",
    )
    ann.connect()  # watchers cannot keep a seat's own phone out
    assert ann.view["me"]
    for _ in range(limits.CONNECTIONS_EACH):
        last = opened.enter_context(socket.create_connection(("127.0.0.1", table.port), 5))
    assert last.recv(1) == b""
    ann.does("add-seat")


def test_a_move_at_a_full_mat_is_under_two_kilobytes(serve, phone):
    table = serve("[dice]\nstarting_chips = 9999\nmax_stake = 500\nrounds = 0\nsure_wins = true")
    phones = [phone(table, "🎲" * 39 + str(number)) for number in range(8)]
    start(phones[0], "dice", choices={"dice.form": "casino"})
    for each in phones:
        each.catch_up(table)
    since = len(phones[0].heard)
    for each in phones:
        each.does("stakes", stakes={spot["id"]: 420 for spot in each.view["mat"]["spots"]})
        each.does("ready", on=True)
    phones[0].catch_up(table)
    phones[0].does("roll")
    assert 1000 < max(len(text.encode()) for text in phones[0].heard[since:]) < 2000


@pytest.fixture
def linked(opened):
    """A real server, with this test as its table. `ends()` hangs up, and returns the log."""
    path = Path(opened.enter_context(tempfile.TemporaryDirectory()), "phones.sock")
    listening = opened.enter_context(socket.socket(socket.AF_UNIX))
    listening.settimeout(PATIENCE)
    listening.bind(str(path))
    listening.listen()
    command = [sys.executable, "-m", "hilo_device", "serve", "--socket", path]
    server = opened.enter_context(subprocess.Popen(command, stderr=subprocess.PIPE, text=True))
    opened.callback(server.kill)
    link = opened.enter_context(listening.accept()[0])
    link.settimeout(PATIENCE)
    lines = opened.enter_context(link.makefile())
    state = {"public": {"step": 0, "language": "en"}, "code": "K7QF2", **NOBODY}
    link.sendall(encode({"listen": ["127.0.0.1", 0]}) + encode({"state": state}))

    def asked():
        messages = map(json.loads, lines)
        return next(each for each in messages if each.get("ask") not in (None, "here"))

    def ends():
        link.shutdown(socket.SHUT_RDWR)
        log = server.communicate(timeout=PATIENCE)[1]
        assert server.returncode == 0
        return log

    port = json.loads(next(lines))["status"]["port"]
    table = SimpleNamespace(port=port, code=state["code"], link=link, asked=asked, ends=ends)
    table.get = lambda path: Served.get(table, path)
    return table


def nested(move, depth):
    """The move's own braces are the first level."""
    return f'{move[:-1]},"x":{"[" * (depth - 1)}{"]" * (depth - 1)}}}'


def test_a_move_that_is_nested_too_deep_is_dropped_and_logs_nothing(linked, phone):
    ann = phone(linked)
    for depth in (limits.NESTING + 1, 500, *range(940, 985, 4)):
        ann.connect()
        ann.socket.send(nested(ann.message("sit"), depth))
        assert closed(ann)
    ann.connect()
    ann.socket.send(nested(ann.message("undo"), limits.NESTING))
    assert linked.asked()["move"]["do"] == "undo"
    assert linked.ends() == ""


def test_a_table_that_dies_during_a_move_or_an_owners_request_logs_nothing(linked, phone, opened):
    ann, _ = phone(linked), phone(linked)
    ann.socket.send(ann.message("sit"))
    ann.socket.send(ann.message("undo"))
    owner = http.client.HTTPConnection("127.0.0.1", linked.port, timeout=PATIENCE)
    opened.callback(owner.close)
    owner.request("POST", "/owner/enter", "code", {"Origin": f"http://127.0.0.1:{linked.port}"})
    assert {linked.asked()["ask"], linked.asked()["ask"]} == {"move", "owner-enter"}
    assert linked.ends() == ""
    assert closed(ann)
    assert not [text for text in ann.heard if "answer" in text]  # the move may have been stored


def test_even_a_bug_is_logged_without_a_code(linked, phone):
    linked.link.sendall(encode({"state": {"public": {}, "code": None, **NOBODY}}))
    with suppress(ConnectionError, websocket.WebSocketException):
        phone(linked)  # the server trips over a code that is no text
    log = linked.ends()
    assert "AttributeError" in log
    assert linked.code not in log


@pytest.mark.server_process
def test_no_odd_request_puts_a_code_in_the_log(serve, capfd, caplog):
    table = serve()
    code, owners = table.code, new_code(table)
    host = f"Host: 127.0.0.1:{table.port}\r\nOrigin: http://127.0.0.1:{table.port}\r\n"
    upgrade = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
    upgrade += f"Sec-WebSocket-Key: a\r\nCookie: hilo_phone={'0' * 32}\r\n"
    form = "Content-Type: multipart/form-data; boundary=x\r\n"
    for request in (
        f"GET /{code} HTTP/9\r\n\r\n",
        f"GET /{code} HTTP/1.1\r\nHost: [\r\n\r\n",
        f"GET /in/en/{code}%ff HTTP/1.1\r\n{host}\r\n",
        f"GET /{code} HTTP/1.1\r\n{host}Cookie: {code}=\x01\r\n\r\n",
        f"GET /{code} HTTP/1.1\r\n{host}Transfer-Encoding: chunked\r\n\r\n{code}\r\n",
        f"GET /socket?code={code}%ff HTTP/1.1\r\n{host}{upgrade}\r\n",
        f"GET /socket?code={code}&board=%ff HTTP/1.1\r\n{host}{upgrade}\r\n",
        f"POST /owner/enter HTTP/1.1\r\n{host}{form}Content-Length: {len(owners)}\r\n\r\n{owners}",
    ):
        with socket.create_connection(("127.0.0.1", table.port), PATIENCE) as connection:
            connection.sendall(request.encode())
            connection.recv(1)
    owner = Visitor(table)
    assert owner.enter(owners) == 200
    for depth in (980, 5000):
        assert owner.send("/owner/ask", nested('{"do":"set"}', depth)).status == 400
    assert capfd.readouterr().err + caplog.text == ""
