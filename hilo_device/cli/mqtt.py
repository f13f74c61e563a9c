"""Talk to the MQTT broker for a table that is running. Its service runs this; you need not.

It exits when the table stops.
"""

import argparse

from hilo_device.cli.options import add_socket, prepare_service
from hilo_device.errors import HiloError


def configure(parser: argparse.ArgumentParser) -> None:
    add_socket(parser, "mqtt.sock")


def run(args: argparse.Namespace) -> int:
    try:
        from hilo_device.mqtt.client.main import serve
    except ModuleNotFoundError:
        raise HiloError('a broker needs paho-mqtt: pip install ".[mqtt]"') from None
    prepare_service()
    serve(args.socket)
    return 0
