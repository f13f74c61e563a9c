"""Streak on phones. With HILO_PHONE_PICTURES=FOLDER, its screens are saved there."""

import os

import pytest

from tests.support.served import until

SCROLLS = "document.documentElement.scrollHeight > innerHeight"


@pytest.fixture(autouse=True)
def stacked(mocker):
    mocker.patch("hilo_device.table.change.Change.draw", side_effect=[5, 9, 3, 1, 12, 13])


def look(guest, name):
    if folder := os.environ.get("HILO_PHONE_PICTURES"):
        guest.page.screenshot(path=f"{folder}/streak-{name}.png", animations="disabled")
    return guest


@pytest.mark.soak
@pytest.mark.usefixtures("slow")
def test_two_phones_take_turns(serve, browse):
    table = serve()
    ann, bo = browse(table, "Ann"), browse(table, "Bo")
    board = browse(table, path=f"/board/{table.code}")
    board.page.set_viewport_size({"width": 1280, "height": 720})
    look(ann.tap("Streak"), "lobby").tap("Start Streak").reads("Your run")
    look(ann, "ready").tap("Turn the first card", "Higher").reads("Right!").tap("Lower")
    until(lambda: table.game.runs == {"Ann": 2})
    look(bo.reads("Now: Ann"), "watching")
    look(board, "board")
    for width, height in ((320, 568), (568, 320), (390, 700)):
        ann.page.set_viewport_size({"width": width, "height": height})
        assert not look(ann, f"run-{width}").page.evaluate(SCROLLS)
    look(ann.tap("Higher").reads("Out! A after 3").reads("A run of 2"), "out")
    bo.goes_on_to("Your run").tap("Turn the first card", "Lower", "Go on")
    look(bo.reads("Ann wins"), "ending")


@pytest.mark.smoke
def test_a_phone_alone_goes_again(serve, browse):
    table = serve()
    ann = browse(table, "Ann", fonts=False)
    ann.tap("Streak", "Start Streak", "Higher").reads("Right!").tap("Lower")
    until(lambda: table.game.runs == {"Ann": 2})
    look(ann.tap("Higher", "Go on").reads("Play again"), "alone")
    ann.tap("Play again").reads("Higher or lower?")
    assert table.game.seen == (12,)


def test_one_press_starts_it_for_those_whose_phones_are_here(serve, phone):
    table = serve()
    ann, _ = phone(table, "Ann"), phone(table, "Bo")
    table.wait(0.4)
    table.press("higher", "higher", "guess")
    ann.sees(lambda view: view["game"] == "streak" and view["me"])
    assert table.game.players == ("Ann", "Bo")
