"""The names of the topics, and how long the broker keeps each."""

import re
from typing import NamedTuple

LISTS = ("records", "tonight")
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
