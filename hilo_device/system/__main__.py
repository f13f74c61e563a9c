"""The entry point of the root services. Each job loads only its own code."""

import argparse
import signal
import socket
import sys

from hilo_device.system.card import Card


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m hilo_device.system")
    parser.add_argument(
        "job", choices=["network", "request", "restore", "settle-upgrade", "tidy-upgrade"]
    )
    parser.add_argument("--image", action="store_true", help="not Raspberry Pi OS")
    args = parser.parse_args()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # so that every clean-up runs
    if args.job == "network":
        from hilo_device.system.network_service import serve

        serve(Card(), args.image)
    elif args.job == "request":
        from hilo_device.system.requests import answer

        answer(socket.socket(fileno=sys.stdin.fileno()), Card())
    elif args.job == "restore":
        from hilo_device.system.restore import restore

        restore(Card())
    else:
        from hilo_device.system.upgrade_service import locked, settle, tidy

        with locked(Card()) as upgrade:
            (settle if args.job == "settle-upgrade" else tidy)(upgrade)


main()
