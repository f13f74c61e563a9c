"""The open pages, what each may see, and the link that carries their moves to the table."""

import asyncio
import hmac
import itertools
import json
import secrets
from collections import OrderedDict
from collections.abc import Callable
from typing import Protocol

from msgspec import Struct, convert, structs

from hilo_device.link import Json, changes, encode
from hilo_device.web.messages import PhoneMove, PhonesHere, Question, StateUpdate
from hilo_device.web.server import limits

for_page = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


class TableLink:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer
        self._ids = itertools.count()
        self._asked: dict[int, asyncio.Future[Json]] = {}

    def ask(self, question: Question) -> asyncio.Future[Json]:
        """A refusal comes as {"refused": REASON}."""
        number = next(self._ids)
        answer = self._asked[number] = asyncio.get_running_loop().create_future()
        self.tell(structs.replace(question, id=number))
        return answer

    def tell(self, message: Struct) -> None:
        self._writer.write(encode(message))

    async def next(self) -> Json:
        """Raises EOFError or ConnectionError once the table has gone."""
        message: Json = json.loads(await self._reader.readuntil())
        return message

    async def follow(self, show: Callable[[Json], None]) -> None:
        while True:
            message = await self.next()
            if "state" in message:
                show(convert(message, StateUpdate).state)
            elif not (answer := self._asked.pop(message.pop("answer"))).done():
                answer.set_result(message)


# The last move of each tab is remembered, for this many phones and this many tabs of each.
MOST_PHONES, MOST_PAGES = 256, 8


class Page(Protocol):
    phone: str  # the hash of the token in its cookie
    code: str  # the table's code, if the page gave it rightly; otherwise ""
    is_board: bool

    @property
    def address(self) -> str: ...

    def send(self, text: str) -> None: ...

    def turn_away(self, why: str) -> None: ...


class Room:
    def __init__(self, link: TableLink, state: Json) -> None:
        self.link, self.state = link, state
        # Oldest first, each with its own part of the view that it was last sent, if any.
        self.pages: dict[Page, Json | None] = {}
        self._shared: Json = {}  # the rest of that view, which is the same for every page
        self.visited = False
        self._picked: str | None = None  # the game that the host has picked in the lobby
        self._here: set[str] = set()  # as the table was last told
        # A random id for this process. A restart forgets which moves were already made, so a
        # move that carries an earlier id is refused, in case it would be made twice.
        self._run = secrets.token_hex(4)
        self._last: OrderedDict[str, OrderedDict[str, tuple[int, asyncio.Future[Json]]]]
        self._last = OrderedDict()
        self._wrong_codes = limits.Allowances(*limits.WRONG_CODES)
        self._all_wrong_codes = limits.Allowance(*limits.ALL_WRONG_CODES)

    def show(self, state: Json) -> None:
        public, phones = (self.state[part] | state[part] for part in ("public", "phones"))
        seated = {phone: own for phone, own in phones.items() if own is not None}
        self.state = state | {"public": public, "phones": seated}
        self._refresh()

    def enter(self, page: Page, code: str) -> None:
        tries = self._wrong_codes.of(page.address), self._all_wrong_codes
        barred = bool(code) and any(allowance.used_up for allowance in tries)
        if code and not barred:
            if hmac.compare_digest(code.encode(), self.state["code"].encode()):
                page.code = code
            else:
                for allowance in tries:
                    allowance.take()
        if not self._may_see(page):
            page.turn_away("tries" if barred else self._why_out(page))
        elif self._make_room(page):
            self.pages[page] = None
            self._refresh()
        else:
            page.turn_away("full")

    def _make_room(self, page: Page) -> bool:
        """A seated phone always gets in. If need be it replaces its oldest page, which may be a
        socket that has died and not yet been noticed."""
        own = [other for other in self.pages if other.phone == page.phone]
        nearby = sum(other.address == page.address for other in self.pages)
        full = len(self.pages) >= limits.SOCKETS or nearby >= limits.SOCKETS_EACH
        if own and (full or len(own) >= limits.SOCKETS_A_PHONE):
            del self.pages[own[0]]
            own[0].turn_away("full")
            return True
        return not full or page.phone in self.state["phones"]

    def leave(self, page: Page) -> None:
        if page in self.pages:
            del self.pages[page]
            self._refresh()

    async def play(self, page: Page, tab: str, number: int, move: Json) -> Json:
        """Pass a move to the table, once only.

        Each tab numbers its moves, and resends one that was not answered. A repeat gets the
        answer that the first got.
        """
        if move.get("run") != self._run:
            return {"refused": "TOO_LATE"}
        tabs = self._tabs_of(page.phone)
        last, answer = tabs.get(tab, (0, None))
        if number > last:
            answer = self.link.ask(PhoneMove(page.phone, page.code, move))
            tabs[tab] = number, answer
            tabs.move_to_end(tab)
            if len(tabs) > MOST_PAGES:
                tabs.popitem(last=False)
        elif number < last or answer is None:
            return {"refused": "TOO_LATE"}
        return await answer

    def pick(self, page: Page, game: str) -> None:
        """Show every page the game that the host has picked. The table has no need to know."""
        public, me = self.state["public"], self.state["phones"].get(page.phone)
        if me and me["place"] == public["host"] and game in public["choices"]:
            self._picked = game
            self._refresh()

    def _tabs_of(self, phone: str) -> OrderedDict[str, tuple[int, asyncio.Future[Json]]]:
        tabs = self._last.setdefault(phone, OrderedDict())
        self._last.move_to_end(phone)
        if len(self._last) > MOST_PHONES:
            del self._last[next(old for old in self._last if old not in self.state["phones"])]
        return tabs

    def _why_out(self, page: Page) -> str:
        return str(self.state["shutOut"].get(page.phone, "code"))

    def _has_code(self, page: Page) -> bool:
        return bool(page.code) and page.code == self.state["code"]

    def _may_see(self, page: Page) -> bool:
        if self.state["shutOut"].get(page.phone) == "barred":
            return False
        known = page.is_board and page.phone in self.state["boards"]
        of_the_group = page.phone in self.state["phones"] or page.phone in self.state["leftOut"]
        return self._has_code(page) or known or of_the_group

    def _report_phones(self) -> None:
        here = {page.phone for page in self.pages if not page.is_board}
        if here != self._here:
            self._here = here
            self.link.ask(PhonesHere(tuple(here)))

    def _refresh(self) -> None:
        for page in [page for page in self.pages if not self._may_see(page)]:
            del self.pages[page]
            page.turn_away(self._why_out(page))
        self._report_phones()
        self._send_views()

    def _send_views(self) -> None:
        """A page is sent its whole view once, and from then on the keys that change."""
        shared = {**self.state["public"], "run": self._run, "picked": self._picked}
        changed, self._shared = changes(self._shared, shared), shared
        usual = for_page({"change": changed})  # encoded once, for all whose own part is as it was
        for page, before in list(self.pages.items()):
            self.pages[page] = own = self._own_part(page)
            if before is None:
                page.send(for_page({"view": shared | own}))
            elif own != before:
                page.send(for_page({"change": changed | changes(before, own)}))
            elif changed:
                page.send(usual)

    def _own_part(self, page: Page) -> Json:
        state = self.state
        if page.is_board:
            return {"me": None, "invitation": state["invitation"] if self._has_code(page) else None}
        return {"me": state["phones"].get(page.phone), "request": state["requests"].get(page.phone)}
