"""The message by which Home Assistant finds a table. It has no command topic."""

from hilo_device import __version__
from hilo_device.link import Json
from hilo_device.mqtt.client.topics import topic
from hilo_device.mqtt.messages import event_types
from hilo_device.registry import KINDS


def discovery(table: str, name: str) -> Json:
    state, health = topic(table, "state"), topic(table, "health")
    components: dict[str, Json] = {
        "play": {
            "platform": "event",
            "name": "Play",
            "state_topic": topic(table, "event"),
            "event_types": event_types(),
            "icon": "mdi:party-popper",
        },
        "activity": {
            "platform": "sensor",
            "name": "Activity",
            "state_topic": state,
            "value_template": "{{ value_json.activity }}",
            "device_class": "enum",
            "options": ["idle", "lobby", "playing", "over"],
            "icon": "mdi:play-circle-outline",
        },
        "game": {
            "platform": "sensor",
            "name": "Game",
            "state_topic": state,
            "value_template": "{{ value_json.game or 'none' }}",
            "device_class": "enum",
            "options": ["none", *KINDS],
            "icon": "mdi:cards-playing-outline",
        },
        "people": {
            "platform": "sensor",
            "name": "People",
            "state_topic": state,
            "value_template": "{{ value_json.people }}",
            "state_class": "measurement",
            "icon": "mdi:account-group",
        },
        "problem": {
            "platform": "binary_sensor",
            "name": "Problem",
            "state_topic": health,
            "value_template": "{{ 'OFF' if value_json.ok else 'ON' }}",
            "json_attributes_topic": health,
            "device_class": "problem",
            "entity_category": "diagnostic",
        },
    }
    return {
        "device": {
            "identifiers": [f"hilo_{table}"],
            "name": name,
            "model": "Hi-Lo Table",
            "sw_version": __version__,
        },
        "origin": {"name": "Hi-Lo Table", "sw_version": __version__},
        "availability_topic": topic(table, "status"),
        "components": {
            key: {**fields, "unique_id": f"hilo_{table}_{key}"}
            for key, fields in components.items()
        },
    }
