"""The one-time code that opens the owner's web page on a phone."""

from math import ceil

from hilo_device.console.board import Board
from hilo_device.console.dialogs import Ask, Title
from hilo_device.console.scene import Item, Nested, Next, Scene
from hilo_device.console.scenes.phones import hotspot_pages
from hilo_device.console.screens import Poster, Scan, Screen
from hilo_device.owner.jobs import OwnerJobs
from hilo_device.table.commands import OWNER
from hilo_device.table.owner import ChangeSetting
from hilo_device.web.status import help_text
from hilo_device.words import key, lazy_text, say

TITLE = lazy_text("Owner's page")


def page_item(menu: Scene, tools: OwnerJobs) -> Item:
    context = menu.context

    def switch_phones_on() -> Next:
        context.send(ChangeSetting("phones.enabled", True), OWNER)
        return PageCode(menu, tools)

    def show() -> Next:
        if context.settings.phones.enabled:
            return PageCode(menu, tools)
        poster = Poster("gear", "", say("The page needs phones to be on. Switch them on?"))
        return Ask(context, menu, Title(say(TITLE)), poster, switch_phones_on)

    return Item(
        say(TITLE),
        show,
        say("open") * bool(tools.access.seconds_left),
        say("These settings, on your phone"),
    )


class PageCode(Nested):
    """The arrows go through the hotspot's code, the page's code, and the address to type."""

    timeout = 0.5  # redraw this often, to show when the server starts or the code is used
    guarded = True
    repeats = False

    def __init__(self, menu: Scene, tools: OwnerJobs) -> None:
        super().__init__(menu.context, menu)
        self._tools, self._code, self._at = tools, "", 0
        if not tools.access.seconds_left:
            self.on_timeout()

    def screen(self) -> Screen:
        if poster := self._poster():
            if self._tools.access.seconds_left:
                keys = (key("Close it"), key("OK"), key("New code"))
            else:
                keys = ("", key("OK"), key("New code") if self._code else "")
            return Screen(say(TITLE), poster, keys)
        pages = self._pages()
        return Screen(say(TITLE), pages[self._at % len(pages)], ("◀", key("OK"), "▶"))

    def board(self) -> Board:
        if self._poster():
            return super().board()
        if self.context.settings.display.enabled:  # keep the code off the TV, which all can see
            return Board(say(TITLE), say("Scan the code on the table's small screen."))
        return Board(say(TITLE), say("Open {address}", address=self._url))

    def on_timeout(self) -> Next:
        access = self._tools.access
        if self.context.phones.invitation and not (self._code or access.seconds_left):
            self._code = access.new_code()
        return None

    def on_arrow(self, step: int) -> Next:
        if not self._poster():
            self._at += step
        elif step > 0:
            self._code, self._at = self._tools.access.new_code(), 0
        else:
            self._tools.access.close()
            self.context.announce(say("The page is closed"))
            return self.parent
        return None

    @property
    def _address(self) -> str:
        assert self.context.phones.invitation
        return f"{self.context.phones.invitation.address}/owner"

    @property
    def _url(self) -> str:
        # A browser never sends what follows the #, so no link preview can use the code up.
        return f"http://{self._address}#{self._code}"

    def _poster(self) -> Poster | None:
        """What to show when there is no code to scan: the page is open, or cannot be opened."""
        access, status = self._tools.access, self.context.phones
        if left := access.seconds_left:
            return Poster(
                "lock",
                say("Open"),
                say("On one phone, for {minutes} min more.", minutes=ceil(left / 60)),
            )
        if not (status.invitation and self._code):
            return Poster("warning", "", help_text(status))
        return None if access.code_is_live else Poster("lock", "", say("The code has expired."))

    def _pages(self) -> list[Scan | Poster]:
        from hilo_device.web.invitation import qr_code  # needs the optional phones extra

        assert self.context.phones.invitation
        wifi = self.context.phones.invitation.hotspot
        return [
            *(hotspot_pages(wifi) if wifi else []),
            Scan(qr_code(self._url), say("For the owner alone")),
            Poster(None, self._code, self._address),
        ]
