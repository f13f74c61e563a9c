"""The state of the table's MQTT connection, the other tables' records, and words for faults."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

from hilo_device.engine.feats import Feat
from hilo_device.hal.image import cure, socket_cure
from hilo_device.words import phrase, say, say_n, sentences, translate


class BrokerFault(Enum):
    NOT_INSTALLED = auto()
    NO_SOCKET = auto()
    NOT_RUNNING = auto()  # the client's process
    BAD_CA_FILE = auto()
    UNKNOWN_HOST = auto()
    NO_ANSWER = auto()
    HUNG_UP = auto()  # before answering the login; a TLS port does this to a client without TLS
    NO_TLS = auto()
    UNTRUSTED = auto()
    WRONG_HOST = auto()  # the certificate is for another name
    WRONG_DATE = auto()
    BAD_LOGIN = auto()
    TOO_OLD = auto()  # it has no MQTT 5
    NO_RETAIN = auto()
    NO_QOS = auto()
    BUSY = auto()
    REFUSED = auto()  # for another reason, such as a ban
    NOT_ALLOWED = auto()  # to publish or to subscribe


class SharedHolder(NamedTuple):
    name: str
    score: int
    table: str  # the name of the table where the record was set


SharedRecords = Mapping[Feat, tuple[SharedHolder, ...]]  # best first
_NONE: SharedRecords = {}


class BrokerStatus(NamedTuple):
    """If it is not connected and has no fault, the client is still starting."""

    connected: bool = False
    fault: BrokerFault | None = None
    others: int = 0  # tables whose records are known
    records_tonight: SharedRecords = _NONE  # of all tables, this one included
    records: SharedRecords = _NONE
    name: str = ""  # of this table

    @property
    def names(self) -> set[str]:
        lists = (*self.records.values(), *self.records_tonight.values())
        return {holder.name for holders in lists for holder in holders}


ADVICE = {
    BrokerFault.NOT_INSTALLED: sentences(
        phrase("The software for MQTT is missing."),
        cure(phrase("Run: {command}", command='pip install ".[mqtt]"')),
    ),
    BrokerFault.NO_SOCKET: sentences(
        phrase("The table cannot create a file that MQTT needs."), socket_cure()
    ),
    BrokerFault.NOT_RUNNING: sentences(
        phrase("The table's MQTT program is not running."), cure(phrase("Restart the table."))
    ),
    BrokerFault.BAD_CA_FILE: phrase(
        "ca_file is missing, or is not a certificate in PEM (Base-64) format."
    ),
    BrokerFault.UNKNOWN_HOST: phrase(
        "Address not found. Check the Wi-Fi, and broker in hilo.toml."
    ),
    BrokerFault.NO_ANSWER: phrase("No answer. Check the Wi-Fi, and broker in hilo.toml."),
    BrokerFault.HUNG_UP: phrase("It closed the connection. Check port and tls in hilo.toml."),
    BrokerFault.NO_TLS: phrase("Encryption failed. Check port and tls in hilo.toml."),
    BrokerFault.UNTRUSTED: phrase("Its certificate is not trusted. Set ca_file."),
    BrokerFault.WRONG_HOST: phrase("Its certificate is for another name."),
    BrokerFault.WRONG_DATE: phrase("Set the table's date, or renew the certificate."),
    BrokerFault.BAD_LOGIN: phrase("It refused the username or password."),
    BrokerFault.TOO_OLD: phrase("It is too old. Tables need MQTT 5."),
    BrokerFault.NO_RETAIN: phrase("It must allow retained messages."),
    BrokerFault.NO_QOS: phrase("It must allow QoS 1."),
    BrokerFault.BUSY: phrase("It is busy or full. The table keeps trying."),
    BrokerFault.REFUSED: phrase("It refused this table. Ask whoever runs it."),
    BrokerFault.NOT_ALLOWED: phrase("This login may not use the table's topics."),
}


def summary(status: BrokerStatus) -> str:
    if status.fault:
        return say("Broker: {advice}", advice=translate(ADVICE[status.fault]))
    if not status.connected:
        return say("Connecting to the broker…")
    return say_n(
        "Connected, with {count} other table.",
        "Connected, with {count} other tables.",
        status.others,
    )
