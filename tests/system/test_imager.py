"""A first start from the file that Raspberry Pi Imager writes, on a folder in place of the card."""

import shutil
import subprocess
from argparse import Namespace
from zipfile import ZipFile

import pytest

from hilo_device.cli import run
from hilo_device.hal.network import Mode, NetworkState
from hilo_device.owner.backups import back_up
from hilo_device.settings.imager import NAME, read_imager_settings
from hilo_device.settings.model import Wifi
from hilo_device.settings.writing import template
from hilo_device.sim.driver import TableDriver
from hilo_device.system import network_service
from hilo_device.system.network_service import make_plan
from hilo_device.system.restore import restore

WIFI_KEY, ACCOUNT_HASH = "5a17" * 16, "$y$j9T$saltsalt$hashhash"
LION = 'The "Red" Lïon'
PRESEED = f"""config_version = "1.0"

[system]
hostname = "Snug"

[user]
name = "ann"
password = "{ACCOUNT_HASH}"
password_encrypted = true
groups = ["sudo"]

[ssh]
enabled = true
password_authentication = false
authorized_keys = [
  "PUBLIC KEY",
]

[wlan]
ssid = "The \\"Red\\" Lïon"
password = "{WIFI_KEY}"
password_encrypted = true
hidden = false
country = "GB"

[locale]
keymap = "gb"
timezone = "Europe/London"
"""


@pytest.fixture
def flashed(card):
    (card.path / "hilo.toml").write_text(template(), "utf-8")
    (card.path / NAME).write_text(PRESEED, "utf-8")
    return card


@pytest.fixture
def start(flashed, tmp_path, mocker):
    """Runs `hilo run` as the image does, and gives the settings that the table opens with."""

    def started(image="1"):
        mocker.patch.dict("os.environ", HILO_IMAGE=image)
        serve = mocker.patch.object(run, "_serve", return_value=False)
        run.run(Namespace(config=flashed.path, data=tmp_path / "data", input=[]))
        finder, _, _, warnings, _ = serve.call_args.args
        assert warnings == []
        return finder.settings()

    return started


def joins(card, image=True):
    return make_plan(Mode.ON, card, image, card.path / "none")[0].wifi


def test_a_first_start_takes_the_wifi_the_country_and_the_zone(flashed, start):
    settings = start()
    assert settings.wifi == joins(flashed) == Wifi(name=LION, password=WIFI_KEY, country="GB")
    assert settings.venue.time_zone == "Europe/London"


def test_raspberry_pi_os_is_left_to_apply_the_file_itself(flashed, start):
    assert (start(image="").wifi, joins(flashed, image=False)) == (Wifi(), None)


@pytest.mark.parametrize(
    ("typed", "joined"),
    [
        ("name = 'Crown'\ncountry = 'IE'", Wifi(name="Crown", country="IE")),
        ("password = 'corrected'", Wifi(name=LION, password="corrected", country="GB")),
    ],
)
def test_hilo_toml_wins_where_both_speak(flashed, start, typed, joined):
    (flashed.path / "hilo.toml").write_text(f"venue.time_zone = 'UTC-5'\n[wifi]\n{typed}")
    assert (start().venue.time_zone, joins(flashed)) == ("UTC-5", joined)


@pytest.mark.parametrize("name", ["wpa_supplicant.conf", "wpa-supplicant.txt"])
def test_a_wifi_file_that_the_owner_adds_wins_too(flashed, name):
    (flashed.path / name).write_text('network={\nssid="Crown"\nkey_mgmt=NONE\n}')
    assert (joins(flashed).name, joins(flashed).country) == ("Crown", "GB")


@pytest.mark.skipif(not shutil.which("ssh-keygen"), reason="needs ssh-keygen")
def test_the_network_service_takes_the_host_name_and_the_ssh_key(flashed, tmp_path, mocker):
    subprocess.run(["ssh-keygen", "-qt", "ed25519", "-N", "", "-f", tmp_path / "id"], check=True)
    key = " ".join((tmp_path / "id.pub").read_text().split()[:2])
    (flashed.path / NAME).write_text(PRESEED.replace("PUBLIC KEY", f"{key} ann@laptop"), "utf-8")
    named = mocker.patch("socket.sethostname")
    ssh = mocker.patch.object(network_service.ssh, "start", return_value="SHA256:abc")
    mocker.patch.object(network_service, "_requests", return_value=[])
    network_service.serve(flashed, image=True)
    named.assert_called_once_with("snug")
    ssh.assert_called_once_with([key])
    assert "root@snug.local" in (flashed.path / "network.txt").read_text()
    assert "root@hilo.local" in network_service.network_note(NetworkState(), "SHA256:abc", [])[1]


def test_no_password_is_stored_and_a_restored_backup_still_joins(flashed, start, tmp_path, caplog):
    caplog.set_level("DEBUG")
    settings = start()
    TableDriver(settings, tmp_path / "data").close()
    back_up(tmp_path / "data", flashed.path / "backup.zip", settings)
    with ZipFile(flashed.path / "backup.zip") as backup:
        kept = [backup.read(name) for name in backup.namelist()]
    kept += [file.read_bytes() for file in (tmp_path / "data").rglob("*") if file.is_file()]
    kept.append(f"{caplog.text}{settings}".encode())
    for secret in (WIFI_KEY, ACCOUNT_HASH):
        assert not any(secret.encode() in each for each in kept)
    (tmp_path / "new").mkdir()
    restore(flashed, tmp_path / "new")
    assert "Red" in (flashed.path / "hilo.toml").read_text("utf-8")
    assert joins(flashed).password == WIFI_KEY


@pytest.mark.parametrize(
    ("old", "new", "remark", "wifi"),
    [
        ("Europe/London", "Mars/Olympus", "time zone was not used", LION),
        ("Snug", "my table", "host name was not used", LION),
        ('  "PUBLIC KEY",\n', "", "takes no password", LION),
        (WIFI_KEY, f"{WIFI_KEY}0", "Wi-Fi password was not used", LION),
        ("ssid =", "ssid_hex =", "not UTF-8", ""),
        (f'{WIFI_KEY}"', WIFI_KEY, "not as Imager wrote it", ""),
        ("false", "[" * 5000, "not as Imager wrote it", ""),
        ('"GB"', "44", "not as Imager wrote it", ""),
    ],
    ids=range(8),
)
def test_what_cannot_be_used_is_named_without_the_password(flashed, old, new, remark, wifi):
    (flashed.path / NAME).write_text(PRESEED.replace(old, new), "utf-8")
    found = read_imager_settings(flashed.path)
    (said,) = found.remarks
    assert (remark in said, "5a17" in said, found.wifi_name) == (True, False, wifi)


@pytest.mark.parametrize("name", [f"{NAME}.txt", NAME.upper()])
def test_the_file_is_found_however_an_editor_has_named_it(flashed, name):
    (flashed.path / NAME).rename(flashed.path / name)
    assert read_imager_settings(flashed.path).wifi_name == LION


@pytest.mark.parametrize(
    ("typed", "place"), [("country\xa0= 'GB'", "line 24"), ("country = 44", "wlan.country")]
)
def test_a_mistake_made_in_editing_the_file_is_pointed_to(flashed, typed, place):
    (flashed.path / NAME).write_text(PRESEED.replace('country = "GB"', typed), "utf-8")
    [remark] = read_imager_settings(flashed.path).remarks
    assert f": {place} is not as Imager wrote it" in remark
