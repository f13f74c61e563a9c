"""Which network the table is on: the bar's if it can be, and otherwise its own."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from hilo_device.hal.network import Hotspot, Mode, NetworkFault, NetworkState
from hilo_device.settings.model import Wifi
from hilo_device.system.radio import HOTSPOT_ADDRESS, Radio
from hilo_device.system.wifi_file import WifiFile

ADDRESS_TIME = 20  # seconds to wait for a router to give an address
CHECK_EVERY = 10  # seconds between checks while connected; each check starts a program
RETRY_AFTER = 60  # seconds with no address before connecting again
# Seconds with nobody on the hotspot before the bar's Wi-Fi is tried again. After a power cut the
# table starts before the bar's router, so its first try fails.
EMPTY_HOTSPOT_TIME = 300


class NetworkPlan(NamedTuple):
    mode: Mode
    wifi: Wifi | WifiFile | None  # None if there is no network to join
    country: str = ""
    bad_file: bool = False


class NetworkKeeper:
    def __init__(
        self,
        radio: Radio,
        hotspot: Callable[[], Hotspot],
        publish: Callable[[NetworkState], None],
        now: Callable[[], float],
        sleep: Callable[[float], None],
    ) -> None:
        self._radio, self._hotspot, self._publish = radio, hotspot, publish
        self._now, self._sleep = now, sleep
        self._plan = NetworkPlan(Mode.OFF, None)
        self._state = NetworkState()
        self._last_used = now()  # when there was last an address, or a guest on the hotspot
        self._check_at = now()

    def follow(self, plan: NetworkPlan) -> None:
        """Bring the network into line with the plan.

        Call it every few seconds; it may block a minute.
        """
        changed = plan != self._plan and not self._already_meets(plan)
        self._plan = plan
        if not changed and self._state.address and self._now() < self._check_at:
            return
        self._check_at = self._now() + CHECK_EVERY
        if changed:
            self._set(NetworkState(on=True))
        if changed or self._needs_another_try():
            self._set(self._connect())
            self._last_used = self._now()

    def _already_meets(self, plan: NetworkPlan) -> bool:
        """Whether only the mode changed and the connection suits it, so no phone is cut off."""
        if not self._state.address or plan != self._plan._replace(mode=plan.mode):
            return False
        return (plan.mode is Mode.HOTSPOT) == bool(self._state.hotspot)

    def _needs_another_try(self) -> bool:
        unused = self._now() - self._last_used
        if self._state.hotspot:
            guests = self._radio.guests()
            if guests or self._plan.mode is Mode.HOTSPOT:
                self._last_used = self._now()
                return guests is None
            if guests is None:
                return True
            return unused > EMPTY_HOTSPOT_TIME and bool(self._plan.wifi or self._radio.address())
        if self._plan.mode is not Mode.HOTSPOT and (state := self._joined(self._state.fault)):
            self._set(state)
            self._last_used = self._now()
            return False
        self._set(replace(self._state, address=None))
        return unused > RETRY_AFTER

    def _connect(self) -> NetworkState:
        plan, fault = self._plan, None
        if plan.mode is not Mode.HOTSPOT:
            if plan.wifi:
                fault = self._radio.join(plan.wifi)
                if not (fault or self._wait_for_address(ADDRESS_TIME, wireless=True)):
                    fault = NetworkFault.NO_ADDRESS
            else:
                self._radio.stop()
                fault = NetworkFault.BAD_WIFI_FILE if plan.bad_file else None
            if self._wait_for_address(0 if plan.wifi else self._radio.cable_time):
                return self._joined(fault) or NetworkState(on=True)
        name = plan.wifi.name if plan.wifi and plan.mode is not Mode.HOTSPOT else None
        if plan.mode is Mode.JOIN:
            return NetworkState(True, None, name, None, fault or NetworkFault.NO_WIFI_GIVEN)
        hotspot = self._hotspot()
        if failure := self._radio.host(hotspot, plan.country):
            return NetworkState(True, None, name, None, failure)
        return NetworkState(True, HOTSPOT_ADDRESS, name, hotspot, fault)

    def _joined(self, wifi_fault: NetworkFault | None) -> NetworkState | None:
        """The state if the table has an address.

        On a cable it keeps `wifi_fault`, for the report.
        """
        name = self._plan.wifi.name if self._plan.wifi else None
        if address := self._radio.address(wireless=True):
            return NetworkState(True, address, name)
        if address := self._radio.address():
            if wifi_fault and (name or self._plan.bad_file):
                return NetworkState(True, address, name, None, wifi_fault)
            return NetworkState(True, address)
        return None

    def _wait_for_address(self, seconds: float, wireless: bool = False) -> bool:
        deadline = self._now() + seconds
        while not (address := self._radio.address(wireless)) and self._now() < deadline:
            self._sleep(1)
        return bool(address)

    def _set(self, state: NetworkState) -> None:
        if state != self._state:
            self._state = state
            self._publish(state)
