"""The idle board page, and the owner's page the morning after."""

from hilo_device.settings.parsing import parse_settings
from hilo_device.sim.driver import TableDriver
from tests.console.test_morning import SETTINGS, two_nights
from tests.web.owner import new_code


def test_the_board_loops_and_the_owners_page_opens_on_last_night(serve, browse, tmp_path):
    with TableDriver(parse_settings(SETTINGS), tmp_path / "data", no_clock=True) as played:
        two_nights(played)
    table = serve("[idle]\nmove_after = 5", tmp_path / "data")
    board = browse(table, size=(1280, 720), path=f"/board/{table.code}")
    board.page.clock.install()
    board.page.reload()
    board.reads("In the lead: Di.").reads("Press any button to play")
    for text in ("Points in recent weeks", "Last champion", "Can you beat them?", "Hi-Lo:"):
        board.page.clock.fast_forward(9000)
        board.reads(text)

    owner = browse(table, path=f"/owner#{new_code(table)}").reads("Speaker: no sound card")
    assert owner.page.locator("h2").first.inner_text() == "Last night"
    assert owner.page.locator(".champion bdi").first.inner_text() == "Di"
    assert owner.page.locator(".beside tbody td").all_inner_texts() == list("32422130")
