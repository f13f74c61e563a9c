"""Phones, at the table: the code to scan, freeing a seat, and switching them on."""

from collections.abc import Sequence
from functools import partial

from hilo_device.console.board import Board
from hilo_device.console.context import Context, Request
from hilo_device.console.dialogs import Ask, Choices, Menu, Tell, Title
from hilo_device.console.scene import Item, Nested, Next, Scene
from hilo_device.console.screens import NO_KEYS, Body, Poster, Scan, Screen, Tally, tagged
from hilo_device.table.commands import OWNER
from hilo_device.table.owner import ChangeSetting
from hilo_device.table.phones import FreeSeat, NewCode
from hilo_device.web import status as phones_words
from hilo_device.web.status import PhoneStatus, QrCode
from hilo_device.words import key, language, lazy_text, say

PAGE_TURNS = 4  # seconds for each page. A QR code stays for two turns


def menu_item(menu: Scene) -> Item:
    context = menu.context
    value = "⚠" if phones_words.fault(context.phones) else str(len(context.view.on_phones) or "")
    return Item(
        say("Phones"), partial(PhonesMenu, context, menu), value, say("Join, or free a seat")
    )


def owner_item(menu: Scene) -> Item:
    on = menu.context.settings.phones.enabled

    def switch() -> Next:
        menu.context.send(ChangeSetting("phones.enabled", not on), OWNER)
        return None if on else PhonesMenu(menu.context, menu)

    return Item(
        say("Phones"), switch, say("on") if on else say("off"), say("Guests scan a code to play")
    )


def invitation_screen(context: Context, select: str) -> Screen | None:
    """The QR codes to join by, in turn, or the fault that prevents it. `select` labels GUESS."""
    status = context.phones
    if pages := [page for page in _pages(status) for _ in range(1 + isinstance(page, Scan))]:
        return Screen("", pages[int(context.now / PAGE_TURNS) % len(pages)], _keys(select))
    fault = phones_words.fault(status)
    return Screen(say("No phones"), Poster("warning", "", fault), _keys(select)) if fault else None


def invitation_board(context: Context) -> Board:
    status = context.phones
    if status.invitation is None:
        return Board(say("Phones"), phones_words.help_text(status), language=language())
    return Board(say("Scan to join"), invitation=status.invitation, language=language())


class PhonesMenu(Menu):
    heading = lazy_text("Phones")
    stays_while_used = True

    def items(self) -> Sequence[Item]:
        context, status = self.context, self.context.phones
        items = [Item(say("Scan to join"), lambda: ScanToJoin(context, self))]
        help_value = "⚠" if phones_words.fault(status) else ""
        items.append(Item(say("Can't connect?"), self._help, help_value))
        if context.view.on_phones:
            items.append(
                Item(say("Free a seat"), self._free, note=say("For another phone, or the buttons"))
            )
        items.append(Item(say("New code"), self._new_code, note=say("Players keep their seats")))
        # Changing network cuts every phone off, so a guest may do it only while none is seated.
        may_switch = self.owners_only or not context.view.on_phones
        if status.network.on and context.settings.wifi.hotspot and may_switch:
            if not status.network.hotspot:
                items.append(
                    Item(say("Use the hotspot"), self._switch, note=say("The table's own Wi-Fi"))
                )
            elif context.settings.wifi.name and not status.network.fault:
                items.append(Item(say("Use the bar's Wi-Fi"), self._switch))
        return [*items, Item(say("Back"), self.on_back)]

    def _help(self) -> Next:
        return Tell(self.context, self, say("Phones"), phones_words.help_text(self.context.phones))

    def _free(self) -> Next:
        def free(seat: str) -> Next:
            self.context.send(FreeSeat(seat))
            return self

        view = self.context.view
        held = [seat for seat in view.gathered if seat.id in view.on_phones]
        return Choices(
            self, say("Free which seat?"), [Item(tagged(s), partial(free, s.id)) for s in held]
        )

    def _new_code(self) -> Next:
        self.context.send(NewCode())
        return ScanToJoin(self.context, self)

    def _switch(self) -> Next:
        def switch() -> Next:
            self.context.request(Request.SWITCH_NETWORK)
            return ScanToJoin(self.context, self)

        poster = Poster("gear", say("Switch?"), say("Phones must join the other Wi-Fi."))
        return Ask(self.context, self, Title(say("Change network")), poster, switch)


class ScanToJoin(Nested):
    """The arrows go through the codes, and then the address for those who would rather type."""

    at = 0

    def game_on_show(self) -> None:
        return None

    def screen(self) -> Screen:
        status = self.context.phones
        if not (invitation := status.invitation):
            poster = Poster("warning", "", phones_words.help_text(status))
            return Screen(say("Phones"), poster, ("", key("OK"), ""))
        pages: list[tuple[str, Body]] = [("", page) for page in _pages(status)]
        if hotspot := status.network.hotspot:
            rows = (say("Wi-Fi"), hotspot.name), (say("Password"), hotspot.password)
            pages.append((say("Or type this"), Tally(rows)))
        pages.append((say("Or type this"), Poster(None, invitation.code, invitation.address)))
        return Screen(*pages[self.at % len(pages)], _keys(key("OK")))

    def board(self) -> Board:
        return invitation_board(self.context)

    def on_arrow(self, step: int) -> Next:
        self.at += step
        return None


def hotspot_pages(code: QrCode) -> list[Scan | Poster]:
    """What a phone must do before it can open a page on the table's own Wi-Fi."""
    # Translators: It stands beside a QR code, on two lines of 9 letters.
    scan = Scan(code, say("1. Scan for Wi-Fi"))
    return [scan, Poster("warning", "", say(phones_words.MOBILE_DATA))]


def _pages(status: PhoneStatus) -> list[Scan | Poster]:
    invitation = status.invitation
    if invitation is None:
        return []
    # Translators: the captions stand beside a QR code, on two lines of 9 letters.
    if invitation.hotspot:
        return [
            *hotspot_pages(invitation.hotspot),
            Scan(invitation.page, say("2. Scan to join"), invitation.code),
        ]
    return [Scan(invitation.page, say("Scan to join"), invitation.code)]


def _keys(select: str) -> tuple[str, str, str]:
    return ("◀", select, "▶") if select else NO_KEYS
