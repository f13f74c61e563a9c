"""The board page shows the records between games."""

from hilo_device.app.devices import Submission
from hilo_device.games import Roll
from hilo_device.games.cards.moves import CardFeat
from hilo_device.games.dice.commands import KeyInRoll, Lock, SetStakes, StartDice
from hilo_device.games.dice.moves import DiceFeat
from hilo_device.mqtt.status import BrokerStatus, SharedHolder
from hilo_device.table.commands import BUTTONS
from hilo_device.table.seating import Join, OpenLobby
from tests.support.served import until
from tests.web.owner import Visitor, new_code

RECORDS = {
    CardFeat.LONG_ODDS: (SharedHolder("Zoë", 85, "Window"),),
    CardFeat.OPENING_HITS: (SharedHolder("<b>Bo</b>", 3, "The snug by the fire"),),
    DiceFeat.BEST_WIN: (
        SharedHolder("Maximiliana Featherstonehaugh the Second", 1240, "Table 7F3A"),
    ),
    DiceFeat.WIN_RUN: (SharedHolder("نور", 7, "Garden"),),
}


def test_the_board_shows_the_whole_bars_records_as_text(serve, browse):
    table = serve()
    board = browse(table, size=(1280, 720), path=f"/board/{table.code}").reads("Scan to join")
    table.loop.devices.inbox.put(BrokerStatus(True, None, 3, RECORDS, RECORDS))
    board.reads("Bar's best tonight").reads("<b>Bo</b>").reads("The snug by the fire")
    assert board.page.evaluate("document.documentElement.scrollWidth") == 1280


def test_one_tables_records_follow_its_ending_once_it_rests(serve, browse, slow):
    table = serve('[idle]\nmove_after = 5\n[dice]\nrounds = 1\n[reader]\nkind = "keyed"')
    board = browse(table, size=(1280, 720), path=f"/board/{table.code}").reads("Scan to join")
    commands = OpenLobby("dice", 0), Join("Ann"), StartDice(), SetStakes("Ann", {"hi": 2}), Lock()
    for command in (*commands, KeyInRoll(Roll((1, 2), 6))):
        table.loop.devices.inbox.put(Submission(BUTTONS, command))
    board.reads("Best ever").reads("+6 in one round")


def test_the_owners_page_strikes_a_name_that_another_table_holds(serve):
    table = serve()
    owner = Visitor(table)
    assert owner.enter(new_code(table)) == 200
    table.loop.devices.inbox.put(BrokerStatus(True, None, 3, {}, RECORDS))
    [ever] = until(lambda: owner.ask("overview")["records"][3:])
    assert ever["feats"][0]["holders"] == [["Zoë", "A 1 in 85 chance"]]
    owner.ask("strike", name="Zoë")
    assert table.state.notes.struck == ("Zoë",)
