"""Three Pixels Bluetooth dice: finding them, and keeping them connected.

Everything runs on one asyncio loop in its own thread. bleak's errors differ with the platform
and the D-Bus library beneath it, so any exception from it is taken as a lost connection.
bleak is optional, so it is imported where it is used.
"""

from __future__ import annotations

import asyncio
import logging
import sys
import threading
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Self

from hilo_device.hal.events import DieShaken, Post
from hilo_device.hal.faults import Fault
from hilo_device.hal.ports import Clock
from hilo_device.hal.readers import pixels_throws as messages
from hilo_device.hal.readers.pixels_throws import SERVICES, Identity, Motion, Moved, ThrowDetector

TIMEOUT = 10.0  # seconds

_DEVICE = "org.bluez.Device1"
_OBJECTS = "org.freedesktop.DBus.ObjectManager"

log = logging.getLogger(__name__)


async def drop_connections(addresses: Collection[str]) -> None:
    """Disconnect these devices, which bleak can do only for connections of its own."""
    if sys.platform != "linux":
        return
    try:
        from dbus_fast import BusType, Message, aio  # it comes with bleak

        async with asyncio.timeout(TIMEOUT):
            bus = await aio.MessageBus(bus_type=BusType.SYSTEM).connect()
            try:
                listing = await bus.call(Message("org.bluez", "/", _OBJECTS, "GetManagedObjects"))
                for path, interfaces in listing.body[0].items():
                    facts = interfaces.get(_DEVICE)
                    if facts and facts["Address"].value in addresses and facts["Connected"].value:
                        await bus.call(Message("org.bluez", path, _DEVICE, "Disconnect"))
            finally:
                bus.disconnect()
    except Exception as error:  # BlueZ may be missing; the scan that follows reports that
        log.debug("cannot drop old connections: %r", error)


if TYPE_CHECKING:
    from bleak.backends.device import BLEDevice
    from bleak.backends.scanner import AdvertisementData

SCAN = 20.0  # seconds; scans are restarted because one stops silently if its adapter goes
CONNECT = 15.0
DISCONNECT = 2.0
RETRY = 2.0
POLL = 0.05  # seconds between checks, while a throw is under way


class PixelsReader:
    def __init__(self, addresses: Sequence[str], clock: Clock, post: Post) -> None:
        self._post = post
        self._detector = ThrowDetector(clock, post)
        self._loop = asyncio.new_event_loop()
        # Addresses of dice to connect to, or None to search for dice.
        self._orders: asyncio.Queue[Sequence[str] | None] = asyncio.Queue()
        self._orders.put_nowait(addresses)
        self._main = self._loop.create_task(self._follow_orders())
        self._timer: asyncio.TimerHandle | None = None
        self._thread = threading.Thread(target=self._run, name="pixels", daemon=True)

    def start(self) -> Self:
        self._thread.start()
        return self

    def arm(self, ticket: int | None) -> None:
        self._soon(lambda: setattr(self._detector, "ticket", ticket))

    def acknowledge(self, receipt: str) -> None:
        """Does nothing: the dice keep no throws to resend."""

    def search(self) -> None:
        self._soon(lambda: self._orders.put_nowait(None))

    def choose(self, addresses: Sequence[str]) -> None:
        chosen = tuple(addresses)
        self._soon(lambda: self._orders.put_nowait(chosen))

    def close(self) -> None:
        # Disconnect first. BlueZ would keep the dice connected after we exit, and connected dice do
        # not show in a scan.
        self._soon(self._main.cancel)
        self._thread.join(DISCONNECT + 1)

    def _soon(self, call: Callable[[], object]) -> None:
        with suppress(RuntimeError):  # raised if the asyncio loop has already closed
            self._loop.call_soon_threadsafe(call)

    def _run(self) -> None:
        with suppress(asyncio.CancelledError):
            self._loop.run_until_complete(self._main)
        self._loop.close()

    async def _follow_orders(self) -> None:
        order = await self._orders.get()
        while True:
            async with asyncio.TaskGroup() as group:
                job = group.create_task(self._search() if order is None else self._play(order))
                order = await self._orders.get()
                job.cancel()

    async def _search(self) -> None:
        last_seen: dict[str, Moved] = {}

        def heard(device: BLEDevice, advert: AdvertisementData) -> bool:
            for seen in filter(None, map(messages.parse_advert, advert.manufacturer_data.values())):
                if _rolled_between(last_seen.get(device.address), seen):
                    self._post(DieShaken(device.address, advert.local_name or device.name or "Die"))
                last_seen[device.address] = seen
            return False

        while True:
            await self._scan(heard, lambda: self._detector.fail(Fault.PAIRING))

    async def _play(self, addresses: Sequence[str]) -> None:
        numbers = {address.upper(): number for number, address in enumerate(addresses)}
        if not len(numbers) == len(addresses) == 3:
            self._detector.fail(Fault.NOT_PAIRED)
            return
        await drop_connections(numbers)
        absent = set(numbers)
        dropped = asyncio.Event()

        async def keep(device: BLEDevice, tried: asyncio.Event) -> None:
            await self._stay_connected(device, numbers[device.address.upper()], tried)
            tried.set()
            await asyncio.sleep(RETRY)
            absent.add(device.address.upper())
            dropped.set()

        async with asyncio.TaskGroup() as connections:
            while True:
                while not absent:
                    dropped.clear()
                    await dropped.wait()
                device = await self._scan(
                    lambda device, _: device.address.upper() in absent, self._detector.report
                )
                if device:
                    # BlueZ often fails to connect during a scan, or to two devices at once.
                    absent.remove(device.address.upper())
                    tried = asyncio.Event()
                    connections.create_task(keep(device, tried))
                    await tried.wait()

    async def _scan(
        self, wanted: Callable[[BLEDevice, AdvertisementData], bool], begun: Callable[[], None]
    ) -> BLEDevice | None:
        """The first Pixels die that is wanted, if one is heard in time."""
        found: asyncio.Queue[BLEDevice] = asyncio.Queue()

        def heard(device: BLEDevice, advert: AdvertisementData) -> None:
            if wanted(device, advert):
                found.put_nowait(device)

        try:
            import bleak

            async with bleak.BleakScanner(
                heard,
                [service.uuid for service in SERVICES],
                # Report every advertisement, as they carry the die's motion.
                bluez={"filters": {"DuplicateData": True}},
            ):
                begun()
                with suppress(TimeoutError):
                    async with asyncio.timeout(SCAN):
                        return await found.get()
        except Exception as error:
            log.debug("cannot scan: %r", error)
            self._detector.fail(Fault.BLUETOOTH_OFF)
            await asyncio.sleep(RETRY)
        return None

    async def _stay_connected(self, device: BLEDevice, number: int, ready: asyncio.Event) -> None:
        """Returns when the die has gone, or could not be reached."""
        known, gone = asyncio.Event(), asyncio.Event()

        def notified(_: object, data: bytearray) -> None:
            if not gone.is_set() and (message := messages.parse(bytes(data))):
                self._detector.hear(number, message)
                self._judge()
                if isinstance(message, Identity):
                    known.set()

        import bleak

        client = None
        try:
            async with asyncio.timeout(CONNECT):
                client = bleak.BleakClient(device, lambda _: gone.set())
                await client.connect()
                [service, *_] = [s for s in SERVICES if client.services.get_service(s.uuid)]
                await client.start_notify(service.notify, notified)
                for question in (messages.ASK_MOTION, messages.ASK_BATTERY, messages.ASK_IDENTITY):
                    await client.write_gatt_char(service.write, question, response=True)
                await known.wait()
            ready.set()
            await gone.wait()
        except Exception as error:
            log.debug("lost %s: %r", device.address, error)
        finally:
            gone.set()
            self._detector.lose(number)
            if client:
                with suppress(Exception):
                    await asyncio.wait_for(client.disconnect(), DISCONNECT)

    def _judge(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._detector.judge()
        if self._detector.throwing:
            self._timer = self._loop.call_later(POLL, self._judge)


def _rolled_between(before: Moved | None, after: Moved) -> bool:
    """Whether a die was rolled between two advertisements.

    They come seldom and may miss the motion, so a changed face counts too.
    """
    if before and before.motion is Motion.ROLLING:
        return False
    turned = before is not None and before.index != after.index
    return after.motion is Motion.ROLLING or (turned and after.motion is not Motion.HANDLED)
