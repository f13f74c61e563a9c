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

    def snapshot(views: Views) -> Snapshot:
        reader = context.reader.state if context.reader else None
        return Snapshot(views, dict(context.faults), reader, devices.clock.date() // 60)

    file = find_settings(place.config)
    folder = file.parent if file else Path()
    joining = Joining(table.settings.mqtt, table_id(data), folder, place.socket)
    first = snapshot(loop.outputs.views or Views(table.state))
    host = MqttHost(joining, first, devices.clock.date, devices.inbox.put)
    loop.outputs.subscribers.append(
        lambda update, _: host.publish(snapshot(update.views), update.events)
    )
    return host
