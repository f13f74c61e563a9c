"""What the emulator skips, read from the image itself: the boot files, and each board's drivers."""

import fnmatch
import gzip
import re
import subprocess
import zipfile
from collections import defaultdict
from pathlib import Path

import pytest
from PIL import ImageFont

from firmware.pi_image.checks.card import BOARDS, DIST, UPGRADE, Card, run
from hilo_device import __version__
from hilo_device.system.upgrade_file import UpgradeFile
from hilo_device.views.oled import installed_font
from hilo_device.views.tv import lettering

GPIO = "/soc/gpio@7e200000"
I2C, SPI = "/soc/i2c@7e804000", "/soc/spi@7e204000"
HEADER = range(2, 28)
SERIAL_CONSOLE = (14, 15)
# Properties that name other devices, and where each of those says how many cells follow its name.
SUPPLIERS = {
    "clocks": "#clock-cells",
    "dmas": "#dma-cells",
    "resets": "#reset-cells",
    "power-domains": "#power-domain-cells",
    "mboxes": "#mbox-cells",
    "phys": "#phy-cells",
    "gpio": "#gpio-cells",
    "*gpios": "#gpio-cells",
    "*-supply": None,
    "mmc-pwrseq": None,
    "firmware": None,
    "ddc": None,
}


class Tree:
    """A device tree, with each property as dtc prints it."""

    def __init__(self, path):
        self.nodes, names = {}, []
        for line in run("dtc", "-q", "-O", "dts", path).splitlines():
            line = line.strip()
            if line.endswith("{"):
                names.append(line.split()[0].strip("/"))
                self.nodes["/".join(names)] = {}
            elif line == "};":
                names.pop()
            elif names and line:
                key, _, value = line.removesuffix(";").partition(" = ")
                self.nodes["/".join(names)][key] = value
        self.by_handle = {
            int(node["phandle"][1:-1], 16): name
            for name, node in self.nodes.items()
            if "phandle" in node
        }

    def cells(self, name, key):
        return [int(cell, 16) for cell in re.findall("0x[0-9a-f]+", self.nodes[name][key])]

    def compatibles(self, name):
        return re.split(r'\\0|", "', self.nodes[name].get("compatible", "").strip('"'))

    def enabled(self, pattern):
        return [
            name
            for name in self.nodes
            if "okay" in self.status(name) and fnmatch.filter(self.compatibles(name), pattern)
        ]

    def references(self, name):
        """Each device that this one names, with the cells that follow the name."""
        for pattern, count in SUPPLIERS.items():
            for key in fnmatch.filter(self.nodes[name], pattern):
                cells = self.cells(name, key)
                while cells:
                    supplier = self.by_handle[cells.pop(0)]
                    length = self.cells(supplier, count)[0] if count else 0
                    yield supplier, cells[:length]
                    del cells[:length]

    def pins(self, name):
        """The pins that a device takes: as plain lines, or in groups, which have two notations."""
        yield from (cells[0] for supplier, cells in self.references(name) if supplier == GPIO)
        for handle in self.cells(name, "pinctrl-0") if "pinctrl-0" in self.nodes[name] else ():
            for part, properties in self.nodes.items():
                if f"{part}/".startswith(f"{self.by_handle[handle]}/"):
                    yield from self.cells(part, "brcm,pins") if "brcm,pins" in properties else ()
                    yield from map(int, re.findall(r"gpio(\d+)", properties.get("pins", "")))

    def pin_owners(self):
        owners = defaultdict(set)
        for name in filter(self.is_on, self.nodes):
            for pin in self.pins(name):
                owners[pin].add(name)
        return owners

    def is_on(self, name):
        return "okay" in self.status(name) and (not name or self.is_on(name.rpartition("/")[0]))

    def needs(self, names):
        """These nodes, and every device that must have its driver before theirs will start."""
        found, new = set(), set(names)
        while new:
            found |= new
            suppliers = {supplier for name in new for supplier, _ in self.references(name)}
            new = {name for name in suppliers - found if "disabled" not in self.status(name)}
        return found

    def status(self, name):
        return self.nodes[name].get("status", "okay")


class System:
    def __init__(self, card):
        self.root = card.folder / "root"
        wanted = ["etc", "usr/lib/modules", "usr/lib/firmware", "usr/share/fonts"]
        run("unsquashfs", "-q", "-n", "-d", self.root, card.fetch("system.sqfs"), *wanted)
        run(
            "unsquashfs",
            "-q",
            "-n",
            "-f",
            "-d",
            self.root,
            card.fetch("table.sqfs"),
            "etc",
            "usr/lib/firmware",
        )
        (self.modules,) = (self.root / "usr/lib/modules").iterdir()
        self.kernel = card.fetch("vmlinuz").read_bytes()
        self.aliases = re.findall(
            r"alias (.*) (\S+)\n", (self.modules / "modules.alias").read_text()
        )
        initramfs = gzip.decompress(card.fetch("initramfs.gz").read_bytes())
        listing = subprocess.run(["cpio", "-t"], input=initramfs, capture_output=True).stdout
        early = re.findall(r"(?m)^modules/\d+-(.*)\.ko", listing.decode())
        self.early_modules = {name.replace("-", "_") for name in early}

    def modules_for(self, device):
        return {module for pattern, module in self.aliases if fnmatch.fnmatchcase(device, pattern)}

    def drives(self, compatibles, among=None):
        """Whether a module, or failing that the kernel itself, knows such a device."""
        exact = {f"of:N*T*C{compatible}" for compatible in compatibles}
        modules = {module for pattern, module in self.aliases if pattern in exact}
        if modules:
            return among is None or bool(modules & among)
        return any(f"\0{compatible}\0".encode() in self.kernel for compatible in compatibles)


@pytest.fixture(scope="module")
def card(tmp_path_factory):
    return Card(tmp_path_factory.mktemp("files"))


@pytest.fixture(scope="module")
def system(card):
    return System(card)


@pytest.fixture(scope="module", params=BOARDS)
def tree(request, card):
    return Tree(card.fetch(f"{request.param}.dtb"))


def test_the_checksums_hold():
    assert run("sha256sum", "-c", f"hilo-table-{__version__}.sha256", cwd=DIST).count("OK") == 2


def test_the_image_fits_a_2_gb_card_and_its_file_systems_are_sound(card):
    assert card.image_size <= 1_900_000_000
    assert [part["type"] for part in card.partitions] == ["c", "83"]
    boot = card.folder / "boot.img"
    run(
        "dd",
        f"if={card.path}",
        f"of={boot}",
        "bs=1M",
        "conv=sparse",
        "iflag=skip_bytes,count_bytes",
        f"skip={card.boot_at}",
        f"count={card.records_at - card.boot_at}",
    )
    run("fsck.vfat", "-n", boot)
    run("e2fsck", "-fn", f"{card.path}?offset={card.records_at}")


def test_the_firmware_finds_every_file_it_will_ask_for(card):
    config = card.read("config.txt")
    named = re.findall(r"^(?:kernel=|device_tree=|initramfs )(\S+)", config, re.MULTILINE)
    assert len(named) == 3
    firmware = ["bootcode.bin", "start.elf", "fixup.dat", "start4.elf", "fixup4.dat", "cmdline.txt"]
    assert {*named, *firmware} <= card.names()
    assert {"arm_64bit=1", "upstream_kernel=1"} <= set(config.splitlines())
    assert max(map(len, config.splitlines())) <= 98  # the firmware drops the rest of a line
    assert card.read("cmdline.txt").count("\n") == 1


def test_the_firmware_adds_no_margins_to_the_tvs_picture(card):
    for_every_board = card.read("config.txt").partition("\n[")[0].splitlines()
    assert {"disable_overscan=1", "disable_fw_kms_setup=1"} <= set(for_every_board)


def test_each_board_has_memory_for_a_1080p_picture(tree, card):
    assert tree.cells("/reserved-memory/linux,cma", "size") == [128 << 20]
    assert "cma=" not in card.read("cmdline.txt")  # which can stop a Pi 4 from starting


def test_only_the_pi_3_bs_bluetooth_is_slowed(tree):
    (radio,) = tree.enabled("brcm,*-bt")
    slow = "raspberrypi,3-model-b" in tree.compatibles("")
    assert tree.cells(radio, "max-speed") == [921_600 if slow else 2_000_000]


def test_the_kernel_is_a_bare_arm64_image_that_matches_its_modules(system):
    assert system.kernel[56:60] == b"ARM\x64"
    assert f"Linux version {system.modules.name} ".encode() in system.kernel


def test_the_upgrade_is_whole_and_holds_every_file_but_the_firmware_and_the_owners(card):
    with zipfile.ZipFile(UPGRADE) as archive:
        (upgrade := UpgradeFile(archive)).check()
        left = card.names() ^ set(archive.namelist())
    firmware = {"bootcode.bin", "start.elf", "start4.elf", "fixup.dat", "fixup4.dat"}
    assert left == {*firmware, "firmware-licence.txt", "hilo.toml", "config.txt", "cmdline.txt"}
    assert upgrade.manifest.version == __version__
    # Debian's next kernel must not leave a card too full to take the upgrade after this one.
    assert 2.1 * upgrade.size < card.records_at - card.boot_at


def test_there_is_no_password_and_no_shared_secret(system):
    hashes = {line.split(":")[1] for line in (system.root / "etc/shadow").read_text().splitlines()}
    assert hashes <= {"*", "!", "!*"}
    assert not list(system.root.glob("etc/ssh/*_key*"))
    assert (system.root / "etc/machine-id").read_text() == ""


def test_the_oled_and_the_tv_have_a_font_for_chinese_japanese_and_korean(system):
    (file,) = (system.root / "usr/share/fonts").rglob(installed_font.FILES[0])
    assert file.name in lettering.SYSTEM_FONTS
    font = ImageFont.truetype(file, 24)
    assert len({bytes(font.getmask(letter)) for letter in "李さ김\U0010ffff"}) == 4


def test_i2c_is_fast_and_spi_and_hdmi_are_on(tree, system):
    assert tree.enabled("brcm,*-hdmi*")
    assert tree.cells(I2C, "clock-frequency") == [400_000]
    assert SPI in tree.enabled("brcm,bcm2835-spi")
    for chip_select in (0, 1):
        assert system.drives(tree.compatibles(f"{SPI}/spidev@{chip_select}"))


def test_no_pin_has_two_owners(tree):
    assert {pin: owners for pin, owners in tree.pin_owners().items() if len(owners) > 1} == {}


def test_the_header_has_its_two_buses_and_its_other_pins_are_free(tree):
    owners = tree.pin_owners()
    taken = {pin: owners[pin] for pin in HEADER if pin in owners and pin not in SERIAL_CONSOLE}
    assert taken == {2: {I2C}, 3: {I2C}} | {pin: {SPI} for pin in range(7, 12)}


def test_every_tree_on_the_card_is_checked(card):
    assert set(fnmatch.filter(card.names(), "*.dtb")) == {f"{board}.dtb" for board in BOARDS}


def test_the_initramfs_can_reach_the_card_and_the_oled(tree, system):
    slots = [
        name
        for kind in ("brcm,bcm2835-sdhost", "brcm,bcm2711-emmc2")
        for name in tree.enabled(kind)
    ]
    assert slots
    needed = tree.needs([*slots, I2C])
    assert [n for n in needed if not system.drives(tree.compatibles(n), system.early_modules)] == []


@pytest.mark.parametrize(
    "kind",
    ["*-vc[45]", "*-bt", "*-usb", "*-spi", "*-vchiq", "*-pm-wdt", "*-gpio"],
)
def test_each_part_of_the_board_has_its_drivers(tree, system, kind):
    needed = tree.needs(tree.enabled(f"brcm,{kind}"))
    assert needed
    assert [name for name in needed if not system.drives(tree.compatibles(name))] == []


@pytest.mark.parametrize(
    ("device", "module"),
    [
        ("usb:v2E8Ap0005d0100dcEFdsc02dp01ic02isc02ip00in00", "cdc_acm"),  # Pico
        ("usb:v1A86p7523d0264dcFFdsc00dp00icFFisc01ip02in00", "ch341"),
        ("usb:v10C4pEA60d0100dc00dsc00dp00icFFisc00ip00in00", "cp210x"),
        ("usb:v0403p6001d0600dc00dsc00dp00icFFiscFFipFFin00", "ftdi_sio"),
        ("usb:v1234p5678d0100dcEFdsc02dp01ic0Eisc01ip00in00", "uvcvideo"),
        ("usb:v1234p5678d0100dc00dsc00dp00ic01isc01ip00in00", "snd_usb_audio"),
        ("usb:v1234p5678d0100dc00dsc00dp00ic03isc00ip00in00", "usbhid"),  # an arcade encoder
        ("usb:v045Ep028Ed0100dcFFdscFFdpFFicFFisc5Dip01in00", "xpad"),  # an Xbox gamepad
        ("fs-exfat", "exfat"),
        ("fs-ntfs3", "ntfs3"),
        ("pci:v00001106d00003483sv00001106sd00003483bc0Csc03i30", "xhci_pci"),  # a Pi 4's USB
        ("vchiq:bcm2835-audio", "snd_bcm2835"),  # the headphone socket
        ("platform:raspberrypi-hwmon", "raspberrypi_hwmon"),  # undervoltage
    ],
)
def test_what_gets_plugged_in_has_its_module(system, device, module):
    assert module in system.modules_for(device)


def test_each_radio_has_its_firmware_and_an_address(tree, system):
    for chip in ("BCM43430A1", "BCM43430B0", "BCM4345C0", "BCM4345C5"):
        assert (system.root / f"usr/lib/firmware/brcm/{chip}.hcd").stat().st_size > 10_000
    (radio,) = tree.enabled("brcm,*-bt")
    assert "local-bd-address" in tree.nodes[radio]


@pytest.mark.parametrize(
    "name", ["brcmfmac43430b0-sdio.{}.bin", "brcmfmac43430b0-sdio.{}.txt", "BCM43430A1.{}.hcd"]
)
def test_the_zero_2_w_has_the_firmware_that_debian_lacks(system, name):
    if not (Path(__file__).parents[1] / "extra-firmware/brcm").exists():
        pytest.skip("extra-firmware/ is empty: run firmware/pi_image/fetch-firmware.sh")
    file = system.root / "usr/lib/firmware/brcm" / name.format("raspberrypi,model-zero-2-w")
    assert file.stat().st_size > 500
