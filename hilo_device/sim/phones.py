"""Phones in the simulator: where they are served, and telling the user."""

import argparse
import re

from hilo_device.app.devices import PhonePlace, Submission
from hilo_device.errors import HiloError
from hilo_device.sim.driver import LOOK_EVERY, Driver
from hilo_device.table.commands import OWNER
from hilo_device.table.owner import ChangeSetting
from hilo_device.web.status import SERVER_FAULTS, PhoneStatus


def place(text: str) -> PhonePlace:
    """Parse --phones: HOST:PORT, or either alone. Port 0 means any free port."""
    parts = re.fullmatch(r"([A-Za-z0-9.-]*?):?((?<![^:])[0-9]{1,5})?", text)
    if parts is None or int(parts[2] or 0) > 65535:
        raise argparse.ArgumentTypeError("write it as HOST:PORT, as in 192.168.1.20:8080")
    return PhonePlace(
        "" if parts[1] == "0.0.0.0" else parts[1], int(parts[2]) if parts[2] else None
    )


def wait_until_served(table: Driver) -> None:
    """Raises if phones cannot be served."""
    if not table.loop.table.settings.phones.enabled:  # the owner's menu had switched them off
        table.loop.devices.inbox.put(Submission(OWNER, ChangeSetting("phones.enabled", True)))
    while table.running and not (status := _status(table)).invitation:
        if status.fault:
            raise HiloError(SERVER_FAULTS[status.fault])
        table.wait(LOOK_EVERY)


class AddressPrinter:
    """Prints the address to open, if it is not the one last printed."""

    def __init__(self, table: Driver) -> None:
        self._table, self._printed = table, ""

    def __call__(self) -> None:
        invitation = _status(self._table).invitation
        if invitation and invitation.url != self._printed:
            self._printed = invitation.url
            print(f"Phones: {invitation.url}", flush=True)


def _status(table: Driver) -> PhoneStatus:
    return table.loop.console.context.phones
