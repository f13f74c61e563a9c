"""What can be checked of the image without building it. `make image-test` checks the rest."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import tomllib
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from PIL import ImageChops

from firmware.pi_image import splash
from firmware.pi_image.imager_manifest import write_manifest
from hilo_device.hal.oled.model import OledModel
from hilo_device.settings.model import WAVESHARE_HAT

PROJECT = Path(__file__).parents[2]
EXTRAS = ("pi", "bluetooth", "camera", "phones", "mqtt")
FROM_DEBIAN = ("evdev", "spidev")  # PyPI has no wheels of them
IN_THE_IMAGE = {"sys_platform": "linux", "python_version": "3.13"}


def test_every_library_that_the_table_needs_is_pinned():
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]
    extras = [project["optional-dependencies"][name] for name in EXTRAS]
    needs = [Requirement(need) for group in (project["dependencies"], *extras) for need in group]
    requirements = (PROJECT / "firmware/pi_image/requirements.txt").read_text()
    pins = dict(re.findall(r"^(\S+)==(\S+)", requirements, re.MULTILINE))
    for need in needs:
        if need.name not in FROM_DEBIAN and (not need.marker or need.marker.evaluate(IN_THE_IMAGE)):
            pin = pins.get(canonicalize_name(need.name))
            assert pin, f"{need} has no pin: run `make image-pins`"
            assert pin in need.specifier, f"{need} is pinned to {pin}: run `make image-pins`"


@pytest.mark.parametrize("name", splash.WORDS)
@pytest.mark.parametrize("rotate", [0, 180])
@pytest.mark.parametrize("controller", ["ssd1306", "ssd1309", "sh1106"])
def test_every_controller_shows_the_start_up_pictures_whole(controller, rotate, name):
    panel, picture = OledModel(controller, rotate), splash.picture(name)
    for control, *sent in splash.writes(picture, rotate):
        panel.data(bytes(sent)) if control == splash.DATA else panel.command(*sent)

    # An SH1106's glass starts two columns into its memory.
    shift = 0 if controller != "sh1106" else 2 if rotate else -2
    assert picture.getbbox()
    assert panel.picture().tobytes() == ImageChops.offset(picture, shift, 0).tobytes()


def test_a_waveshare_hat_shows_that_the_card_is_damaged():
    hat, picture = WAVESHARE_HAT.display, splash.picture("damaged")
    panel = OledModel(hat.controller, hat.rotate)
    for level, sent in splash.spi_writes(picture):
        panel.data(sent) if level else panel.command(*sent)
    assert panel.picture().tobytes() == picture.tobytes()
    init = (PROJECT / "firmware/pi_image/initramfs/init").read_text()
    assert f"dc=$((first + {hat.dc})) reset=$((first + {hat.spi_reset}))" in init


@pytest.mark.skipif(not shutil.which("dpkg-deb"), reason="needs dpkg-deb")
def test_the_zero_2_ws_firmware_is_taken_from_behind_its_links(tmp_path):
    """The packages are made up, with the links that Raspberry Pi's own have."""
    board = "raspberrypi,model-zero-2-w"
    links = {
        "firmware-brcm80211": (f"brcmfmac43430b0-sdio.{board}.bin", "brcmfmac43436-sdio.bin"),
        "bluez-firmware": (f"BCM43430A1.{board}.hcd", "/lib/firmware/synaptics/SYN43430A1.hcd"),
    }
    for package, (link, target) in links.items():
        root = tmp_path / package
        control = f"Package: {package}\nVersion: 1\nArchitecture: all\n"
        files = {
            "DEBIAN/control": control,
            f"usr/share/doc/{package}/copyright": "terms",
            "lib/firmware/brcm/another-board.bin": "",
            str(Path("/lib/firmware/brcm", target))[1:]: package,
        }
        for name, text in files.items():
            (root / name).parent.mkdir(0o755, parents=True, exist_ok=True)
            (root / name).write_text(text)
        (root / "lib/firmware/brcm" / link).symlink_to(target)
        subprocess.run(["dpkg-deb", "-Znone", "--build", root], check=True, capture_output=True)

    fetch = [PROJECT / "firmware/pi_image/fetch-firmware.sh", tmp_path]
    subprocess.run(fetch, check=True, env=os.environ | {"EXTRA_FIRMWARE": str(tmp_path / "extra")})
    taken = {file.name: file.read_text() for file in (tmp_path / "extra/brcm").iterdir()}
    assert taken == {link: package for package, (link, _) in links.items()}


@pytest.mark.skipif(not shutil.which("dpkg-deb"), reason="needs dpkg-deb")
def test_the_archives_key_comes_from_its_keyring_package_and_is_checked(tmp_path):
    stand_ins = {"curl": f'echo "$4" >{tmp_path}/asked; echo other >"$3"', "apt-get": "exit 99"}
    for name, script in stand_ins.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    path = {"PATH": f"{tmp_path}:{os.environ['PATH']}", "LC_ALL": "C"}
    fetch = PROJECT / "firmware/pi_image/fetch-firmware.sh"
    ran = subprocess.run(fetch, env=os.environ | path, capture_output=True, text=True)
    assert "/raspberrypi-archive-keyring_" in (tmp_path / "asked").read_text()
    assert (ran.returncode, "did NOT match" in ran.stderr) == (1, True)


def test_imagers_manifest_describes_the_image(tmp_path):
    zipped, image = tmp_path / "hilo-table-1.2.3.img.zip", bytes(range(256)) * 9000
    with ZipFile(zipped, "w") as archive:
        archive.writestr(ZipInfo(zipped.stem, (2027, 1, 2, 0, 0, 0)), image, ZIP_DEFLATED)
    file = write_manifest(zipped, "https://example.com/v1.2.3")
    assert file.name == "hilo-table-1.2.3.rpi-imager-manifest"
    manifest = json.loads(file.read_text())
    (system,) = manifest["os_list"]
    assert system == system | {
        "name": "Hi-Lo Table 1.2.3",
        "url": "https://example.com/v1.2.3/hilo-table-1.2.3.img.zip",
        "extract_size": len(image),
        "extract_sha256": hashlib.sha256(image).hexdigest(),
        "image_download_size": zipped.stat().st_size,
        "release_date": "2027-01-02",
        "init_format": "rpi-preseed",
    }
    assert {"description", "icon"} <= {*system}
    assert all({*board["tags"]} <= {*system["devices"]} for board in manifest["imager"]["devices"])
    assert json.loads(write_manifest(zipped).read_text())["os_list"][0]["url"] == zipped.as_uri()
