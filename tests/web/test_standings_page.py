"""Standings, initials and a returning name, on a phone."""

from playwright.sync_api import expect

from hilo_device.app.devices import Submission
from hilo_device.games import Roll
from hilo_device.games.dice.commands import KeyInRoll, Lock, SetStakes, StartDice
from hilo_device.table.commands import BUTTONS
from hilo_device.table.phones import FreeSeat
from hilo_device.table.seating import OpenLobby, Rename
from tests.support.served import until


def test_a_phone_signs_its_record_reads_a_card_and_offers_its_name_next_time(serve, browse):
    def send(*commands):
        for command in commands:
            table.loop.devices.inbox.put(Submission(BUTTONS, command))

    table = serve('players = ["<b>Bo</b>"]\n[dice]\nrounds = 1\n[reader]\nkind = "keyed"')
    zoe = browse(table).sit("Zoë")
    send(OpenLobby("dice", 2), StartDice(), Rename("Zoë", None), SetStakes("Zoë", {"hi": 5}))
    send(SetStakes("<b>Bo</b>", {"hi": 2}), Lock(), KeyInRoll(Roll((1, 2), 6)))
    zoe.tap("Go on").reads("That is a record!")
    zoe.page.get_by_label("That is a record!").fill("zk")
    zoe.tap("Save").reads("In the lead: Heart.")
    until(lambda: table.state.notes.initials == {"Zoë": "ZK"})
    zoe.tap("<b>Bo").reads("+6 in one round")

    send(Rename("Zoë", "Zoë"))
    expect(zoe.page.locator("header bdi")).to_have_text("Zoë")
    send(FreeSeat("Zoë"))
    until(lambda: not table.state.notes.phones)
    # The page closes the open card by going back in its history, which would abort a reload.
    expect(zoe.page.get_by_label(zoe.say["join.name"])).to_be_visible()
    until(lambda: zoe.page.evaluate("history.state") is None)
    zoe.page.reload()
    expect(zoe.page.get_by_label(zoe.say["join.name"])).to_have_value("Zoë")
