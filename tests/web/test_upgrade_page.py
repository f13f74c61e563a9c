"""Upgrading from the owner's page, in Chromium."""

import pytest

from tests.app.test_upgrading import say_yes_at, serve_upgrades
from tests.support.image_card import ImageCard, release
from tests.support.served import until
from tests.web.owner import new_code

pytestmark = pytest.mark.soak


def test_a_partial_file_is_named_and_a_whole_one_installed(serve, browse, tmp_path):
    table, card = serve(""), ImageCard(tmp_path).flash("1.2.0")
    serve_upgrades(table, card)
    owner = browse(table, path=f"/owner#{new_code(table)}").reads("Past nights")
    owner.page.get_by_text("Data", exact=True).click()
    whole = release("1.3.0", {"README.txt": lambda text: text * 200_000})
    for content, answer in (whole[:-100], "damaged or incomplete"), (whole, "Install 1.3.0"):
        with owner.page.expect_file_chooser() as chooser:
            owner.page.get_by_text("Choose an upgrade file").click()
        chooser.value.set_files({"name": "a.zip", "mimeType": "application/zip", "buffer": content})
        owner.reads(answer)
    owner.page.get_by_text("Install 1.3.0").click()
    owner.reads("say yes on the table")
    owner.page.screenshot(path=tmp_path / "upgrade.png", full_page=True)
    say_yes_at(table, card)
    owner.reads("restart by itself")
    until(lambda: ("systemctl", "reboot") in card.commands)
    assert card.start() == "1.3.0"
    owner.page.route("**/owner/ask", lambda route: route.abort())
    owner.reads("The table is restarting")
    owner.page.screenshot(path=tmp_path / "restarting.png")
