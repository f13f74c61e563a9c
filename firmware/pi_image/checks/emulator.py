"""A Pi in QEMU, started from a card: its buttons, its OLED and a root shell."""

import base64
import contextlib
import queue
import re
import shutil
import socket
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from PIL import Image

from firmware.pi_image.checks.card import BOARDS, CACHE, Card, run
from hilo_device.hal.oled.model import OledModel
from hilo_device.settings.model import BASIC, WAVESHARE_HAT

# Every wait is in the guest's own seconds, so that a slow or busy computer only takes longer.
TIMEOUT = 300
LOOK_EVERY = 0.2  # of this computer's seconds
STALLED = 1500  # looks in a row at a guest's clock that does not move
MOCK_HARDWARE_UNIT = """[Unit]
DefaultDependencies=no
Before=hilo.service
[Service]
Type=oneshot
RemainAfterExit=yes
"""
STAND_IN = "ExecStart=sh /boot/firmware/{}\n"
# QEMU's Pi resets as soon as its watchdog is armed, so systemd is given a software one.
# It also lacks the power controller, and on most machines the driver's first look is fatal.
KERNEL_ARGUMENTS = (
    "systemd.watchdog_device=/dev/watchdog1 softdog.soft_noboot=1 systemd.show_status=no "
    "initcall_blacklist=bcm2835_power_driver_init systemd.wants=mock-hardware.service "
    "systemd.set_credential_binary=systemd.extra-unit.mock-hardware.service:{unit} "
    "console={console} systemd.debug_shell={console}"
)
# Any I2C device will do as the OLED: it acknowledges each byte, and QEMU logs them.
OLED = ("-device", "at24c-eeprom,bus=i2c-bus.1,address=0x3c,rom-size=65536")
CLOCK_CHIP = ("-device", "ds1338,bus=i2c-bus.1,address=0x68")  # it counts as a DS3231 does
# So too on SPI, where a flash chip is the device whose bytes QEMU can log.
SPI_LISTENER = ("-device", "m25p80,bus=spi", "-trace", "m25p80_transfer")
# QEMU's Pi 4 has nothing at these addresses, and a driver that looks there stops the kernel.
PI_4_VIDEO = (
    *("/gpu", "/scb/gpu@7ec00000", "/soc/clock@7ef00000", "/soc/interrupt-controller@7ef00100"),
    *("/soc/hdmi@7ef00700", "/soc/hdmi@7ef05700", "/soc/i2c@7ef04500", "/soc/i2c@7ef09500"),
)
KERNEL_MESSAGE = re.compile(r"\[ *\d+\.\d{6}\] .*\n")


def add_test_files(card: Card) -> None:
    """Put on the card what the emulator needs besides the image."""
    here, modules = Path(__file__).parent, CACHE / "modules"
    card.copy(*(here / "guest").glob("*.*"), modules / "irq_sim.ko", modules / "gpio-sim.ko")


def qemu() -> list[object]:
    """The toolbox's QEMU, with its own libraries."""
    (loader,) = (CACHE / "toolbox/usr/lib").glob("*-linux-gnu/ld-linux-*")
    libraries = f"{loader.parent}:{loader.parent}/pulseaudio"
    modules = f"QEMU_MODULE_DIR={loader.parent}/qemu"
    return [
        "env",
        modules,
        loader,
        "--library-path",
        libraries,
        CACHE / "toolbox/usr/bin/qemu-system-aarch64",
    ]


class Pi:
    console = "ttyS1"
    stand_ins: tuple[str, ...] = ("mock-hardware.sh",)  # from guest/; they run before the table
    more_arguments = ""  # for the kernel

    def __init__(
        self, card: Card, *devices: str, tree: str = "bcm2837-rpi-3-b", tryboot: bool = False
    ) -> None:
        self.card = card
        self.tree = tree
        self.files = card.start(tree, tryboot)
        self.pins = BASIC.buttons.fitted
        self._oled = OledModel()
        self._write = bytearray()
        self._unread = ""
        self._arrived: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._commands = 0
        traffic = card.folder / "buses.log"
        traffic.write_text("")
        self._traffic = traffic.open("rb")
        self._serial, theirs = socket.socketpair()
        unit = MOCK_HARDWARE_UNIT + "".join(map(STAND_IN.format, self.stand_ins))
        arguments = KERNEL_ARGUMENTS.format(
            unit=base64.b64encode(unit.encode()).decode(), console=self.console
        )
        cmdline = card.read(self.files.cmdline).strip()
        if BOARDS[tree] == "raspi4b":
            # QEMU's mini UART mistakes the divisor for its interrupt mask. This one does no harm.
            cmdline = cmdline.replace(",115200", ",230400")
            cmdline += " spi_bcm2835.polling_limit_us=100000"  # its SPI raises no interrupt
        command = [
            *qemu(),
            *("-nodefaults", "-no-reboot", "-display", "none"),
            *("-icount", "shift=0"),  # a nanosecond an instruction, however busy this computer is
            *("-chardev", f"socket,id=shell,fd={theirs.fileno()},logfile={card.folder}/serial.log"),
            *("-kernel", card.fetch(self.files.kernel)),
            *("-append", f"{cmdline} {arguments} {self.more_arguments}"),
            *("-D", traffic, "-trace", "i2c_send", "-trace", "i2c_event"),
            *("-monitor", f"unix:{card.folder}/monitor,server,nowait"),
            *self.board(),
            *devices,
        ]
        with theirs:
            self.process = subprocess.Popen(list(map(str, command)), pass_fds=[theirs.fileno()])
        self._listener = threading.Thread(target=self._listen)
        self._listener.start()

    def _listen(self) -> None:
        """The guest stalls if its serial line is not read."""
        with contextlib.suppress(ConnectionError):
            while more := self._serial.recv(4096):
                self._arrived.put(more)
        self._arrived.put(b"")

    def board(self) -> list[object]:
        # QEMU skips the Pi's firmware, so nothing adds the board's revision to this.
        tree = self.card.fetch(self.files.tree)
        # QEMU's SPI has no DMA. Without it, the driver feeds the same bytes by interrupts.
        run("fdtput", "-t", "s", tree, "spi0", "dma-names", "")
        if BOARDS[self.tree] == "raspi4b":
            for node in PI_4_VIDEO:
                run("fdtput", "-t", "s", tree, node, "status", "disabled")
            # QEMU puts the card in the slot that a real Pi 4 gives to its Wi-Fi.
            run("fdtput", "-d", tree, "/soc/mmc@7e300000", "mmc-pwrseq")
        return [
            *("-M", BOARDS[self.tree], "-dtb", tree),
            *("-initrd", self.card.fetch(self.files.initramfs)),
            *("-drive", f"if=sd,format=raw,file={self.card.path}"),
            *("-serial", "null", "-serial", "chardev:shell"),
        ]

    @property
    def timer(self) -> tuple[int, int]:
        """The address of a counter of guest time, and its rate."""
        return 0xFE003004 if BOARDS[self.tree] == "raspi4b" else 0x3F003004, 1_000_000

    def __enter__(self) -> "Pi":
        return self

    def __exit__(self, *_: object) -> None:
        self.cut_power()

    def cut_power(self) -> None:
        self.process.kill()
        self.process.wait()
        self._listener.join()
        self._serial.close()
        self._traffic.close()

    def clock(self) -> float | None:
        """The guest's seconds, or None if QEMU is not running. This costs the guest nothing."""
        address, rate = self.timer
        try:
            reply = self.monitor(f"xp /1wx {address:#x}")
        except OSError:
            return None
        return int(re.findall(r": (0x[0-9a-f]{8})", reply)[-1], 16) / rate

    def looks(self, seconds: float) -> Iterator[bool]:
        """Yields until that much guest time has passed, or the guest's clock has stopped."""
        last, unmoved = None, 0
        while seconds > 0 and unmoved < STALLED:
            yield True
            now = self.clock()
            unmoved = unmoved + 1 if now in (None, last) else 0
            if None not in (now, last):
                seconds -= max(0, now - last)  # the counter wraps
            last = now

    def read_until(self, pattern: str) -> re.Match[str]:
        """Read the serial line until it matches."""
        looks = self.looks(TIMEOUT)
        while not (found := re.search(pattern, self._unread, re.DOTALL)):
            try:
                more = self._arrived.get(timeout=LOOK_EVERY)
            except queue.Empty:
                if next(looks, False):
                    continue
                raise AssertionError(
                    f"No {pattern!r} by the guest's second {self.clock()}. "
                    f"Its last output:\n{self._unread[-2000:]}"
                ) from None
            assert more, f"The emulator stopped. Its last output:\n{self._unread[-2000:]}"
            self._unread += more.decode(errors="replace").replace("\r", "")
            assert "Kernel panic" not in self._unread, self._unread[-4000:]
        self._unread = self._unread[found.end() :]
        return found

    def type(self, line: str) -> None:
        self._serial.sendall(f"{line}\n".encode())

    def sh(self, command: str) -> str:
        """Run a command as root. It must succeed."""
        if not self._commands:
            self.read_until("# ")
            self.type("stty -echo; TERM=dumb exec bash --norc --noediting")
            self.read_until("# ")
        self._commands += 1
        mark = f"@{self._commands}@"
        self.type(f"echo {mark}; ({command}) 2>&1 </dev/null | cat; echo {mark}$PIPESTATUS")
        output, status = self.read_until(rf"{mark}\n(.*){mark}(\d+)\n").groups()
        assert status == "0", f"{command} failed:\n{output}"
        return KERNEL_MESSAGE.sub("", output).strip()

    def monitor(self, command: str) -> str:
        """Tell QEMU itself to do something."""
        with socket.socket(socket.AF_UNIX) as monitor:
            monitor.connect(str(self.card.folder / "monitor"))
            monitor.sendall(f"{command}\n".encode())
            reply = b""
            while reply.count(b"(qemu)") < 2:
                if not (more := monitor.recv(4096)):
                    raise ConnectionError("QEMU has ended")
                reply += more
        assert b"Error" not in reply, reply
        return reply.decode()

    def listening(self) -> str:
        return self.sh("ss --no-header --listening --tcp --udp --numeric")

    def service(self, key: str) -> str:
        return self.sh(f"systemctl show --value -p {key} hilo")

    def wait_until_ready(self) -> None:
        self.until("[ -e /run/hilo ]")
        self.sh("systemctl start hilo || { journalctl -u hilo -u mock-hardware; false; }")

    def ready_after(self) -> float:
        """The guest's seconds from the kernel's start."""
        return int(self.service("ActiveEnterTimestampMonotonic")) / 1e6

    def until(self, condition: str) -> None:
        log = "journalctl -n 40 --no-hostname -o short-monotonic"
        self.sh(f"for _ in $(seq 120); do {condition} && exit; sleep 1; done; {log}; false")

    def probe(self, name: str, argument: object = "") -> str:
        """Run a part of probe.py in a copy of the service: the same user, the same hardening."""
        unit = f"probe-{name}.service"
        command = f"/opt/hilo/bin/python /boot/firmware/probe.py {name} {argument}"
        edits = [
            f"s,^ExecStart=.*,ExecStart={command},",
            "s,^Restart=.*,StandardOutput=truncate:/run/probed,",
            "s,^RuntimeDirectory=.*,RuntimeDirectory=probe,",
            "s,^WorkingDirectory=.*,WorkingDirectory=/run/probe,",
            "/^WatchdogSec/d; /^ExecStopPost/d",
        ]
        real = "/etc/systemd/system/hilo.service{,.d/*}"
        self.sh(f"sed '{'; '.join(edits)}' {real} >/run/systemd/system/{unit}")
        return self.sh(f"systemctl restart {unit}; failed=$?; cat /run/probed; exit $failed")

    def press_command(self, button: str, seconds: float = 0.1, wait: float = 0.5) -> str:
        """The command that grounds a button's pin, late enough not to be a double tap."""
        pull = f"/run/header/sim_gpio{self.pins[button]}/pull"
        return f"sleep {wait}; echo pull-down >{pull}; sleep {seconds}; echo pull-up >{pull}"

    def press(self, *buttons: str, seconds: float = 0.1) -> None:
        self.sh("; ".join(self.press_command(button, seconds) for button in buttons))

    def picture(self) -> Image.Image:
        """What an SSD1306 would show, given every byte that has crossed the I2C bus."""
        while (line := self._traffic.readline()).endswith(b"\n"):
            if b"addr:0x3c" not in line:
                continue
            if b"i2c_send" in line:
                self._write.append(int(line.rpartition(b":")[2], 16))
            elif b"finish" in line and self._write:
                control, *sent = self._write
                self._oled.data(bytes(sent)) if control == 0x40 else self._oled.command(*sent)
                self._write.clear()
        self._traffic.seek(-len(line), 1)
        return self._oled.picture()

    def wait_for(self, found: Callable[[], object], what: str, seconds: float = TIMEOUT) -> None:
        looks = self.looks(seconds)
        while not found():
            if not next(looks, False) or self.process.poll() is not None:
                self.picture().save(shown := self.card.folder / "oled.png")
                raise AssertionError(f"Gave up waiting for {what}. The OLED shows {shown}.")
            time.sleep(LOOK_EVERY)

    def wait_for_picture(self, wanted: Image.Image, seconds: float = TIMEOUT) -> None:
        wanted.save(saved := self.card.folder / "wanted.png")
        self.wait_for(lambda: self.picture().tobytes() == wanted.tobytes(), str(saved), seconds)


class PiWithWaveshareHat(Pi):
    """QEMU logs the bytes on the SPI wire, and the guest's kernel which of them are commands."""

    stand_ins = (*Pi.stand_ins, "trace-spi.sh")

    def __init__(self, card: Card, tree: str) -> None:
        super().__init__(card, *SPI_LISTENER, tree=tree)
        panel = WAVESHARE_HAT.display
        self.pins = WAVESHARE_HAT.buttons.fitted
        self._oled = OledModel(panel.controller, panel.rotate)
        self._levels: dict[int, int] = {}
        self._events_read = 0

    def picture(self) -> Image.Image:
        panel = WAVESHARE_HAT.display
        first_pin = int(self.sh("cat /run/first-pin"))
        events = self.sh(f"tail -n +{self._events_read + 1} /run/spi-events").splitlines()
        self._events_read += len(events)
        for event in map(str.split, events):
            if event[0] == "pin":
                self._levels[int(event[1]) - first_pin] = int(event[2])
                continue
            sent = self._read_wire(int(event[2]))
            if event[1] == f"spi0.{panel.chip_select}" and self._levels.get(panel.spi_reset):
                self._oled.data(sent) if self._levels[panel.dc] else self._oled.command(*sent)
        return self._oled.picture()

    def _read_wire(self, count: int) -> bytes:
        lines = (line for line in self._traffic if b"m25p80_transfer" in line)
        return bytes(int(next(lines).split()[-1], 16) for _ in range(count))


class PiWithScreen(Pi):
    """QEMU's Pi has no HDMI, so this is its generic arm64 machine, with the same card."""

    console = "ttyAMA0"
    timer = 0x09010000, 1
    cores, megabytes, size = 1, 512, (1280, 720)

    def board(self) -> list[object]:
        release = (CACHE / "base/release").read_text().strip()
        disk_driver = CACHE / f"system/root/usr/lib/modules/{release}/kernel/drivers/block"
        (self.card.folder / "modules").mkdir(exist_ok=True)
        shutil.copy(disk_driver / "virtio_blk.ko", self.card.folder / "modules")
        initramfs = self.card.fetch(self.files.initramfs)
        add = f"echo modules/virtio_blk.ko | cpio --quiet -o -H newc | gzip >>{initramfs.name}"
        run("sh", "-c", add, cwd=self.card.folder)
        return [
            *("-M", "virt", "-cpu", "cortex-a53", "-rtc", "clock=vm", "-initrd", initramfs),
            *("-smp", self.cores, "-m", self.megabytes, "-serial", "chardev:shell"),
            *("-drive", f"if=virtio,format=raw,file={self.card.path}"),
            *("-device", "virtio-gpu-pci,xres={},yres={}".format(*self.size)),
        ]

    def screen(self) -> Image.Image:
        shot = self.card.folder / "screen.ppm"
        self.monitor(f"screendump {shot}")
        return Image.open(shot).convert("RGB")
