"""Whole tables on mock parts, each with its database, its socket and the real client."""

import threading
import time
from contextlib import suppress
from random import Random

from hilo_device.app.devices import MqttPlace, Submission
from hilo_device.errors import HiloError
from hilo_device.games import Roll
from hilo_device.games.dice.commands import KeyInRoll, Lock, SetStakes, StartDice
from hilo_device.hal.clock import VirtualClock
from hilo_device.mqtt.client.main import Pace, serve
from hilo_device.mqtt.host import table_id
from hilo_device.settings.parsing import parse_settings
from hilo_device.sim.driver import TableDriver
from hilo_device.table.commands import BUTTONS
from hilo_device.table.ending import EndGame
from hilo_device.table.seating import Join, OpenLobby
from tests.mqtt.mosquitto import until

QUICK = Pace(report_every=0.05, longest_retry=0.2, forget_after=1)
DICE = '[dice]\nstarting_chips = 9999\nmax_stake = 9999\nrounds = 0\npayouts.hi = "1:1"'
HI = Roll((1, 2), 6)


class BarTable:
    """Its client is a thread here, so that fifty fit in memory. Its date is wrong by years."""

    def __init__(self, folder, name, port, settings="", pace=QUICK):
        self.name, self.data, self._pace = name, folder / name, pace
        self.id = table_id(self.data)
        self._place = MqttPlace(folder / "hilo.toml", folder / f"{name}.sock")
        mqtt = f'[mqtt]\nbroker = "127.0.0.1:{port}"\nname = "{name}"\n{settings}'
        self._settings = parse_settings(f"{DICE}\n{mqtt}")
        self._date = Random(name).uniform(1e9, 2e9)
        self.on = False
        self.start()

    def start(self):
        clock = VirtualClock()
        clock.date_at_zero = self._date
        self.driver = TableDriver(self._settings, self.data, clock=clock, mqtt=self._place)
        self.on, self._client = True, None
        until(lambda: self._place.socket.exists() or self.status.fault)
        if not self.status.fault:
            self._client = threading.Thread(target=self._run_client)
            self._client.start()

    def _run_client(self):
        """As systemd does, it tries again if it came before the table was listening."""
        while self.on:
            with suppress(HiloError):
                return serve(self._place.socket, self._pace)
            time.sleep(0.01)
        return None

    def stop(self):
        if self.on:
            self.on, self._date = False, self.driver.clock.date()
            self.driver.close()
            if self._client:
                self._client.join()

    @property
    def status(self):
        self.driver.wait(0)
        return self.driver.loop.console.context.broker

    @property
    def view(self):
        return self.driver.loop.table.view

    def do(self, *commands, actor=BUTTONS):
        results = []
        for command in commands:
            self.driver.loop.devices.inbox.put(Submission(actor, command, None, results.append))
            self.driver.wait(0)
        assert len(results) == len(commands)
        assert all(results), results

    def win(self, name, chips):
        """A game of one round. Returns what they gained."""
        self.do(OpenLobby("dice", 0), Join(name), StartDice())
        seat = self.view.seats[0].id
        self.do(SetStakes(seat, {"hi": chips}), Lock(), KeyInRoll(HI))
        gained = self.view.in_play.game.last.net(seat)
        self.do(EndGame())
        return gained
