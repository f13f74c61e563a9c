"""Serves phones while the settings allow them. Their code is not imported until then."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from hilo_device.app.devices import Devices, Submission
from hilo_device.app.self_test import LazySelfTest
from hilo_device.console.board import Reaction
from hilo_device.console.console import Output
from hilo_device.console.context import Context
from hilo_device.hal.network import Mode
from hilo_device.owner.jobs import OwnerJobs
from hilo_device.table.commands import Result
from hilo_device.table.seats import Seat
from hilo_device.table.table import Update
from hilo_device.web.status import PhoneStatus

if TYPE_CHECKING:
    from hilo_device.web.host import PhoneHost
    from hilo_device.web.owner.tools import PageTools
    from hilo_device.web.questions import Order


class PhoneService:
    def __init__(
        self, devices: Devices, context: Context, owner: OwnerJobs, self_test: LazySelfTest
    ) -> None:
        self._owner, self._self_test = owner, self_test
        self._page: PageTools | None = None
        self._devices, self._context = devices, context
        self._host: PhoneHost | None = None
        self._mode, self._hotspot = Mode.OFF, False

    def publish(self, update: Update, output: Output) -> None:
        """Send a stored result to the phones, starting or stopping their server if need be."""
        context, place, views = self._context, self._devices.phones, update.views
        if not (place and views.phone_code):
            if self._host:
                self.close()
                self._devices.inbox.put(PhoneStatus())
            return
        from hilo_device.web.host import PhoneHost, Serving
        from hilo_device.web.questions import Shown

        settings = context.settings
        self._ask_network(self._wanted())
        has_reader = context.reader is not None and context.reader.state != "missing"
        real_dice = has_reader or settings.reader.kind == "keyed"
        early = context.early_throw if context.notice else None
        console = output.countdown, output.attract, output.asleep, context.reader, early
        shown = Shown(views, settings, real_dice, context.broker, self._owner_page(), *console)
        if self._host:
            self._host.show(shown, update.events)
        else:
            port = settings.phones.port if place.port is None else place.port
            serving = Serving(place.host, port, place.socket, place.network)
            self._host = PhoneHost(
                serving, shown, self._submit, self._devices.inbox.put, self._react
            )

    def prepare(self) -> None:
        """Get the latest result ready to publish. The writer calls this as it waits for the disk.

        Any sooner, and that work would keep the interpreter from the writer.
        """
        if host := self._host:
            host.expect(self._context.table.views)

    def switch_network(self) -> None:
        """Switch to the table's own hotspot, or back to the usual network."""
        self._hotspot = not self._hotspot
        self._ask_network(self._wanted())

    def close(self) -> None:
        self._owner.access.close()
        if self._page:
            self._page.close()
        if self._host:
            self._host.close()
        self._host, self._hotspot = None, False
        self._ask_network(Mode.OFF)

    def _owner_page(self) -> "PageTools":
        from hilo_device.web.owner.tools import PageTools

        context, self_test = self._context, self._self_test
        if self._page is None:
            self._page = PageTools(
                self._owner,
                context.table.state,
                start_checks=lambda: self_test.runner.examine(context.settings, context.faults),
                latest_checks=lambda: self_test.runner.checks,
                live_view=getattr(self._devices.reader, "live_view", None),
                is_mock=self._devices.mock,
            )
        self._page.follow(context.table.state, context.faults, context.reader)
        return self._page

    def _wanted(self) -> Mode:
        usual = Mode.ON if self._context.settings.wifi.hotspot else Mode.JOIN
        return Mode.HOTSPOT if self._hotspot else usual

    def _ask_network(self, mode: Mode) -> None:
        place = self._devices.phones
        if mode is not self._mode and place and place.network:
            place.network.request(mode)
        self._mode = mode

    def _react(self, face: str, seat: Seat) -> None:
        self._devices.inbox.put(Reaction(face, seat))

    def _submit(self, order: "Order", reply: Callable[[Result], None]) -> None:
        self._devices.inbox.put(Submission(order.actor, order.command, order.step, reply))
