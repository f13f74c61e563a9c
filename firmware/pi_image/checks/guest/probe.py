"""Runs in the emulator, under the service's hardening, and prints what it could reach."""

import sys
import time
from pathlib import Path
from queue import SimpleQueue

from hilo_device.app import host


def serial() -> None:
    from serial import Serial

    with Serial("/dev/ttyUSB0") as port:
        print(port.write(b"hello\n"), "bytes sent")


def spi() -> None:
    from spidev import SpiDev

    bus = SpiDev()
    bus.open(0, 1)
    print(len(bus.xfer2([1, 2, 3])), "bytes sent")


def sound() -> None:
    from hilo_device.hal.speaker import sound_card

    print(sound_card())


def camera() -> None:
    import cv2

    from hilo_device.vision.detection import DiceDetector

    _, picture = cv2.VideoCapture(0, cv2.CAP_V4L2).read()
    print(len(DiceDetector().detect(picture).dice), "dice seen")


def bluetooth() -> None:
    import asyncio

    from bleak import BleakError, BleakScanner

    try:
        asyncio.run(BleakScanner.discover(timeout=1))
    except BleakError as error:
        print(error)


def tv() -> None:
    from hilo_device.app.tv import board_painter
    from hilo_device.console.board import Board
    from hilo_device.hal import hdmi

    hdmi.connected_screens = lambda *_: ["card0-Virtual-1"]  # not HDMI, but the same KMS
    print(hdmi.video_driver())
    screen = hdmi.Hdmi(board_painter, print)
    screen.show(Board("Hi-Lo Table"))
    host.notify("READY=1")
    time.sleep(600)  # the picture lasts only as long as this process


def date(seconds: str = "") -> None:
    from hilo_device.hal.date import SystemDate

    answers = SimpleQueue()
    system = SystemDate(answers.put)
    if seconds:
        system.set(int(seconds))
        print(answers.get().result.name)
    print(system.is_true())


def zone(name: str) -> None:
    from datetime import datetime
    from zoneinfo import ZoneInfo

    for month in (1, 7):
        print(f"{datetime(2026, month, 15, tzinfo=ZoneInfo(name)):%z}")


def copy(drive: str) -> None:
    from hilo_device.hal import parcel
    from hilo_device.hal.drives import Drive, SystemDrives
    from hilo_device.storage.backup import write_backup

    answers, backup = SimpleQueue(), Path("/tmp/backup.zip")
    write_backup(Path("/var/lib/hilo"), backup)
    with Path("/tmp/parcel").open("w+b") as packed:
        with parcel.packing(packed, 1) as (file,):
            file.write(backup.read_bytes())
        packed.seek(0)
        SystemDrives(answers.put).copy([backup.name], packed, Drive[drive])
        print(answers.get().result.name)


def files(*kinds: str) -> None:
    """Stream them to the card, as the owner's menu does."""
    from hilo_device.hal.drives import Drive, SystemDrives
    from hilo_device.owner.files import FileJob, FileKind, FileOrder, file_name
    from hilo_device.settings.model import BASIC

    host.notify("READY=1")  # or systemd would give up waiting
    answers = SimpleQueue()
    order = FileOrder(Path("/var/lib/hilo"), tuple(FileKind[kind] for kind in kinds), BASIC)
    job = FileJob(order, [file_name(kind) for kind in order.kinds], lambda: None)
    made = job.run(lambda packed: SystemDrives(answers.put).copy(job.names, packed, Drive.CARD))
    print(made.name, answers.get().result.name)


def buzzer() -> None:
    """lgpio's PWM on a pin that nothing else uses, as the kernel sees it."""
    from hilo_device.hal.buzzer import Buzzer
    from hilo_device.hal.clock import SystemClock
    from hilo_device.hal.gpio import open_gpio

    def levels() -> list[str]:
        return sorted({Path("/run/header/sim_gpio12/value").read_text()[0] for _ in range(2000)})

    sounder = Buzzer(12, open_gpio(), SystemClock())
    sounder.play("win", 1)
    print("sounding", *levels())
    sounder.advance(float("inf"))
    time.sleep(0.1)
    print("silent", *levels())


def check(source: str) -> None:
    from hilo_device.hal.upgrades import ask_root

    answers = SimpleQueue()
    ask_root({"upgrade": "check", "from": source}, answers.put, None)
    print(answers.get().name)


def install(held: str) -> None:
    from hilo_device.hal.upgrades import ask_root

    request = {"upgrade": "install", "held": held, "faults": ["DISPLAY"]}  # the machine has none
    ask_root(request, print, None)
    time.sleep(0.1)


def limits() -> None:
    import socket

    attempts = {
        "network": lambda: socket.socket(socket.AF_INET),
        "card": lambda: Path("/boot/firmware/new").touch(),
        "records": lambda: Path("/var/lib/hilo/new").touch(),
    }
    for name, attempt in attempts.items():
        try:
            attempt()
        except OSError:
            continue
        print(name)


globals()[sys.argv[1]](*sys.argv[2:])
host.notify("READY=1")
