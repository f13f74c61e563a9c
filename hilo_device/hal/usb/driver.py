"""Plays with every keyboard, gamepad and arcade encoder that is plugged in."""

import select
import socket
import threading
from collections.abc import Mapping
from contextlib import closing, suppress
from typing import Self

from hilo_device.hal.buttons import edge_time
from hilo_device.hal.controls import Controls
from hilo_device.hal.events import Control, FaultReporter, Post
from hilo_device.hal.faults import Fault, Part
from hilo_device.hal.ports import Clock
from hilo_device.hal.usb import devices
from hilo_device.hal.usb.devices import USUAL_KEYS, InputDevice, Sockets

# A stick counts as pushed past the first share of its travel, and as centred below the second. The
# gap stops a wavering stick from repeating.
PUSHED, CENTRED = 0.6, 0.4


def can_play(device: InputDevice, key_map: Mapping[int, Control]) -> bool:
    """Whether a device has keys to play with, unlike a mouse or a sound card's volume keys."""
    return any(key in key_map for key in device.capabilities().get(devices.KEY, ()))


class Pad:
    def __init__(
        self, device: InputDevice, key_map: Mapping[int, Control], clock: Clock, controls: Controls
    ) -> None:
        self.device, self._key_map, self._clock, self._controls = device, key_map, clock, controls
        self.spare_key: int | None = None  # the last key pressed that does nothing
        self.given_back = False
        self._held: dict[tuple[int, int], Control] = {}  # by kind and code
        self._keys_down: set[int] = set()
        offers = device.capabilities()
        has_stick = any(key in devices.GAME_BUTTONS for key in offers.get(devices.KEY, ()))
        axes = dict(offers.get(devices.AXIS, ())) if has_stick else {}
        self._ranges = {
            axis: (info.min, info.max)
            for axis, info in axes.items()
            if axis in devices.AXES and info.max > info.min
        }
        # Take the device for ourselves. Otherwise its keys also reach the Linux console, where Up
        # and Enter could run an old command.
        device.grab()

    def read(self) -> None:
        """Take the events that are waiting. Raises OSError once the device has gone."""
        with suppress(BlockingIOError):
            for event in self.device.read():
                # Events are stamped with the date, which can jump. Convert to the monotonic clock
                # through their age.
                age = self._clock.date() - event.timestamp()
                at = edge_time(self._clock.now() - age, self._clock)
                if event.type == devices.KEY and event.value in (0, 1):  # 2 is the kernel's repeat
                    self._key(event.code, bool(event.value), at)
                elif event.type == devices.AXIS and event.code in self._ranges:
                    self._axis(event.code, event.value, at)
                elif (event.type, event.code) == (devices.SYNC, devices.EVENTS_DROPPED):
                    self._release_all()

    def close(self) -> None:
        self._release_all()
        with suppress(OSError):
            self.device.close()

    def _key(self, key: int, down: bool, at: float) -> None:
        (self._keys_down.add if down else self._keys_down.discard)(key)
        if self._keys_down >= {devices.CTRL, devices.ALT, devices.F2}:
            self.given_back = True
        elif down and key not in self._key_map:
            self.spare_key = key
        else:
            self._set((devices.KEY, key), self._key_map.get(key) if down else None, at)

    def _axis(self, axis: int, value: int, at: float) -> None:
        least, most = self._ranges[axis]
        tilt = 2 * (value - least) / (most - least) - 1
        control = devices.AXES[axis][tilt > 0]
        enough = CENTRED if self._held.get((devices.AXIS, axis)) == control else PUSHED
        self._set((devices.AXIS, axis), control if abs(tilt) > enough else None, at)

    def _set(self, source: tuple[int, int], control: Control | None, at: float) -> None:
        if control == self._held.get(source):
            return
        if before := self._held.pop(source, None):
            self._controls.change((self, source), before, False, at)
        if control:
            self._held[source] = control
            self._controls.change((self, source), control, True, at)

    def _release_all(self) -> None:
        self._keys_down.clear()
        for source in list(self._held):
            self._set(source, None, self._clock.now())


LOOK_EVERY = 1.0  # seconds
MOST_DEVICES = 16


def any_plugged_in(sockets: Sockets) -> bool:
    for node in sockets.plugged().values():
        with suppress(OSError, ImportError), closing(sockets.open(node)) as device:
            if can_play(device, USUAL_KEYS):
                return True
    return False


class UsbControls:
    """`start` looks and reads in a thread. The mocks call `look` and `read` themselves."""

    def __init__(
        self,
        sockets: Sockets,
        own_keys: Mapping[int, Control],
        needed: bool,
        clock: Clock,
        controls: Controls,
        post: Post,
    ) -> None:
        """Having no device is a fault only if one is `needed`."""
        self._sockets, self._needed = sockets, needed
        self._clock, self._controls = clock, controls
        self._key_map = {**USUAL_KEYS, **own_keys}
        self._pads: dict[str, Pad] = {}
        # Devices that cannot play, ignored until they are plugged in again.
        self._passed_over: set[str] = set()
        self._failed_before = False
        self._faults = FaultReporter(Part.USB_CONTROLS, post)
        self._thread: threading.Thread | None = None
        self.spare_key: int | None = None  # for the self-test: the last key that did nothing

    @property
    def names(self) -> list[str]:
        return [pad.device.name for pad in list(self._pads.values())]

    def start(self) -> Self:
        self._stop, self._stopping = socket.socketpair()
        self._thread = threading.Thread(target=self._run, name="usb controls", daemon=True)
        self._thread.start()
        return self

    def look(self) -> None:
        plugged, fault = self._sockets.plugged(), None
        self._passed_over &= plugged.keys()
        for name in sorted(plugged.keys() - self._pads.keys() - self._passed_over):
            try:
                self._open(name, plugged[name])
            except ImportError:
                fault = Fault.NO_EVDEV
            except PermissionError:
                fault = Fault.NO_PERMISSION
            except OSError:
                continue  # it has gone again, or another program has grabbed it
        if not fault and self._needed:
            fault = Fault.UNPLUGGED
        # Report a fault only when it happens twice running, because a new device cannot be opened
        # until udev has set its permissions.
        failed = bool(fault) and not self._pads
        if not failed or self._failed_before:
            self._faults.report(fault if failed else None)
        self._failed_before = failed

    def read(self) -> None:
        for name, pad in list(self._pads.items()):
            try:
                pad.read()
            except OSError:
                self._pads.pop(name).close()
                continue
            if pad.spare_key:
                self.spare_key, pad.spare_key = pad.spare_key, None
            if pad.given_back:
                self._passed_over.add(name)
                self._pads.pop(name).close()

    def close(self) -> None:
        if thread := self._thread:
            self._thread = None
            self._stop.close()
            thread.join()
            self._stopping.close()
        while self._pads:
            self._pads.popitem()[1].close()

    def _open(self, name: str, node: str) -> None:
        if len(self._pads) >= MOST_DEVICES:
            return
        device = self._sockets.open(node)
        try:
            if can_play(device, self._key_map):
                self._pads[name] = Pad(device, self._key_map, self._clock, self._controls)
            else:
                self._passed_over.add(name)
        finally:
            if name not in self._pads:
                device.close()

    def _run(self) -> None:
        look_at = 0.0
        while True:
            if self._clock.now() >= look_at:
                look_at = self._clock.now() + LOOK_EVERY
                self.look()
            watched = [self._stopping.fileno(), *(p.device.fileno() for p in self._pads.values())]
            ready = select.select(watched, [], [], max(0, look_at - self._clock.now()))[0]
            if watched[0] in ready:
                return
            self.read()
