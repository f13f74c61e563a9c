"""Putting a table together: the stored game, the settings, and the parts."""

import logging
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from hilo_device.app.damage import DelayedCheck, loss_warning
from hilo_device.app.devices import Devices, MqttPlace
from hilo_device.app.keeping import RecordKeeper
from hilo_device.app.loop import Loop
from hilo_device.app.self_test import LazySelfTest
from hilo_device.console.console import Console
from hilo_device.errors import HiloError
from hilo_device.hal.events import PartStatus
from hilo_device.hal.faults import Part
from hilo_device.hal.ports import Chance
from hilo_device.owner.jobs import OwnerJobs
from hilo_device.settings import overrides
from hilo_device.settings.errors import (
    NamesLeftOut,
    NoGoodSettingsError,
    SettingsError,
    explained,
    quoted,
)
from hilo_device.settings.loading import find_settings
from hilo_device.settings.model import Settings
from hilo_device.storage.background_writer import BackgroundWriter
from hilo_device.storage.journal import Journal
from hilo_device.table.table import Table
from hilo_device.table.views import Views
from hilo_device.textfile import EncodingGuess
from hilo_device.texts.faults import DAMAGED
from hilo_device.words import (
    ENGLISH,
    deferred,
    language,
    phrase,
    say,
    sentences,
    speaking,
    translate,
)

Warnings = list[tuple[str, str]]  # titles and texts, shown before play starts

log = logging.getLogger(__name__)


def settings_warnings(error: SettingsError | EncodingGuess | None) -> Warnings:
    if error is None:
        return []
    if isinstance(error, EncodingGuess):
        return [("hilo.toml", phrase("Encoding guessed. If names look odd, save it as UTF-8."))]
    log.warning("%s", error)
    title = phrase("hilo.toml, line {line}", line=error.line) if error.line else "hilo.toml"
    if isinstance(error, NamesLeftOut):
        # Translators: It is a player's name.
        return [
            (title, sentences(explained(error, f"{error.cause}."), phrase("That name is ignored.")))
        ]
    stop = "" if error.cause.endswith("?") else "."
    cause = explained(error, f"{error.cause}{stop}")
    if isinstance(error, NoGoodSettingsError):
        lost = phrase("The last settings that worked are lost. Using the defaults.")
        return [(title, cause), (DAMAGED, lost)]
    return [(title, sentences(cause, phrase("Using the last settings that worked.")))]


def reader_warning(error: HiloError) -> tuple[str, str]:
    def text() -> str:
        if language() == ENGLISH:
            return str(error)
        advice = say("The reader cannot start. Play goes on without it.")
        return f"{advice} {quoted(str(error))}"

    return phrase("No dice reader"), deferred(text)


def start_table(
    settings: Settings,
    data: Path | None,
    chance: Chance,
    connect: Callable[[Settings, Warnings], Devices],
    opened: ExitStack,
    warnings: Sequence[tuple[str, str]] = (),
    threaded: bool = True,
    real: bool = False,
    open_journal: Callable[[Path], Journal] = Journal,
) -> Loop:
    """A table showing its first screen. With no `data` folder it stores nothing.

    `connect` gets the settings with the device's own changes, and may add warnings.
    A `real` table asks at its first start whether it is in a bar or at home.
    """
    warnings = list(warnings)
    # Opening the data folder locks it. Do that first, so that a second copy of the program is
    # refused before it disturbs the first one's pins.
    journal = open_journal(data) if data else None
    notes = journal.notes if journal else {}
    if real and journal and not journal.notes_are_whole:
        # It may have had a PIN. Asking again where the table is would let a guest answer.
        notes = {"place": "bar", **notes}
    try:
        changes = notes.get("settings")
        devices = connect(
            overrides.applied(settings, changes if isinstance(changes, dict) else {}), warnings
        )
    except BaseException:
        if journal:
            journal.close()
        raise
    writer = None
    if journal:
        writer = BackgroundWriter(journal, devices.inbox.put, threaded)
        opened.callback(writer.close)
        if journal.fault:
            devices.inbox.put(PartStatus(Part.STORAGE, journal.fault))
        warnings += map(loss_warning, journal.losses)
        timed = [*devices.parts.timed, DelayedCheck(writer, devices.clock.now())]
        if data and threaded:
            timed.append(keeper := RecordKeeper(data, writer, devices.clock.now()))
            opened.callback(keeper.close)
        devices = replace(devices, parts=replace(devices.parts, timed=timed))
    play = journal.play if journal else None
    held = devices.parts.buttons.held_at_start
    clock, self_test = devices.clock, LazySelfTest(devices, data, threaded)
    table = Table(
        settings, chance.randrange, clock, play, notes, writer, devices.date_is_true, real
    )
    with speaking(table.settings.language):
        warnings = [(translate(title), translate(text)) for title, text in warnings]
        console = Console(table, clock.now(), self_test, warnings, held)
    owner = OwnerJobs(
        table, clock, devices.inbox.put, devices.date, devices.drives, data, writer, threaded
    )
    opened.callback(owner.close)
    loop = Loop(console, devices, writer, self_test, owner)
    opened.callback(loop.phones.close)
    if journal:
        journal.before_sync = loop.phones.prepare
    if devices.mqtt and settings.mqtt.broker:
        opened.callback(_join_broker(loop, devices.mqtt, data))
    return loop


def _join_broker(loop: Loop, place: MqttPlace, data: Path | None) -> Callable[[], None]:
    """Publish the table over MQTT. Returns the function that stops this."""
    # Imported here, so that a table with no broker starts without them.
    from hilo_device.mqtt.host import Joining, MqttHost, table_id
    from hilo_device.mqtt.messages import TableReport

    table, context, devices = loop.table, loop.console.context, loop.devices

    def report(views: Views) -> TableReport:
        reader = context.reader.state if context.reader else None
        return TableReport(views, dict(context.faults), reader, devices.clock.date() // 60)

    file = find_settings(place.config)
    folder = file.parent if file else Path()
    joining = Joining(table.settings.mqtt, table_id(data), folder, place.socket)
    first = report(loop.outputs.views or Views(table.state))
    host = MqttHost(joining, first, devices.clock.date, devices.inbox.put)
    loop.outputs.subscribers.append(
        lambda update, _: host.publish(report(update.views), update.events)
    )
    return host.close
