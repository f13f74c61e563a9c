"""The topics, how long the broker keeps each, and how Home Assistant finds them."""

import re
from typing import NamedTuple

from hilo_device import __version__
from hilo_device.link import Json
from hilo_device.mqtt.messages import event_types
from hilo_device.registry import KINDS

LISTS = ("records", "tonight")
NIGHTLY = ("tonight", "standings")  # these expire with the night
SUBSCRIPTIONS = tuple(f"hilo/+/{kind}" for kind in LISTS)

# Seconds until a retained message expires. A running table resends each before then.
KEPT_FOR = 30 * 86_400
# "online" expires soon, as a broker that was down when the table stopped never says "offline".
ONLINE_FOR = 30 * 60

_LIST = re.compile(rf"hilo/([A-Za-z0-9_-]{{1,32}})/({'|'.join(LISTS)})")


class ListTopic(NamedTuple):
    table: str
    kind: str  # one of LISTS


def topic(table: str, kind: str) -> str:
    return f"hilo/{table}/{kind}"


def discovery_topic(table: str) -> str:
    return f"homeassistant/device/hilo_{table}/config"


def list_topic(name: str) -> ListTopic | None:
    found = _LIST.fullmatch(name)
    return ListTopic(*found.groups()) if found else None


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
