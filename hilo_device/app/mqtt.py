"""Joining a table to its broker. This is loaded only if the settings name one."""

from pathlib import Path

from hilo_device.app.devices import MqttPlace
from hilo_device.app.loop import Loop
from hilo_device.mqtt.host import Joining, MqttHost, table_id
from hilo_device.mqtt.messages import Snapshot
from hilo_device.settings.loading import find_settings
from hilo_device.table.views import Views


def join_broker(loop: Loop, place: MqttPlace, data: Path | None) -> MqttHost:
    table, context, devices = loop.table, loop.console.context, loop.devices

    def snapshot() -> Snapshot:
        reader = context.reader.state if context.reader else None
        views, minute = table.stored_views or first, devices.clock.date() // 60
        return Snapshot(views, dict(context.faults), reader, minute)

    first, file = Views(table.state), find_settings(place.config)
    folder = file.parent if file else Path()
    joining = Joining(table.settings.mqtt, table_id(data), folder, place.socket)
    host = MqttHost(joining, snapshot(), devices.clock.date, devices.inbox.put)
    table.subscribe(lambda update: host.tell(*update))
    loop.watchers.append(lambda: host.show(snapshot()))
    return host
