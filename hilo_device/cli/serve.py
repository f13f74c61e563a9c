"""Serve the phones' page for a table that is running. Its service runs this; you need not.

It exits when the table stops, or switches phones off.
"""

import argparse
import asyncio

from hilo_device.cli.options import add_socket, prepare_service
from hilo_device.errors import HiloError


def configure(parser: argparse.ArgumentParser) -> None:
    add_socket(parser, "phones.sock")


def run(args: argparse.Namespace) -> int:
    try:
        from hilo_device.web.server.main import serve
    except ModuleNotFoundError as error:
        raise HiloError(f'phones need {error.name}: pip install ".[phones]"') from None
    prepare_service()
    asyncio.run(serve(args.socket))
    return 0
