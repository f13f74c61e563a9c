"""What can be checked of the image without building it. `make image-test` checks the rest."""

import os
import re
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from PIL import ImageChops

from firmware.pi_image import splash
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
