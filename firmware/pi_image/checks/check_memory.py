"""The TV, the camera, MQTT and eight phones at once, in a Zero 2 W's memory.

One boot; each test follows on from the last. The phones and the broker run on this computer. The
root shell, the stand-in camera and the memory's watcher run in the guest, and count against it.
"""

from contextlib import closing

import cv2
import numpy as np
import pytest

from firmware.pi_image.checks.card import Card
from firmware.pi_image.checks.emulator import PiWithScreen, add_test_files
from firmware.pi_image.checks.guests import Guests, free_port, lan
from firmware.pi_image.checks.reference_table import AT_HOME, NOTICE
from hilo_device.owner.files import COPIED
from hilo_device.web.server.fonts import READY_MADE
from tests.mqtt.mosquitto import Mosquitto, Watcher
from tests.support import staging

LEAST_AVAILABLE = 80e6
LEAST_DURING_A_COPY = 60e6  # the spare memory is there for such jobs
FIRMWARE_KEEPS = 32  # MiB
SERVICES = "hilo hilo-phones hilo-mqtt hilo-network"
BROKER = "10.0.2.100:1883"  # on QEMU's own network
# This machine has no I2C, and a table that misses its OLED shows a self-test in place of the game.
SETTINGS = f"""build = "basic"
display.enabled = false
reader = {{ kind = "camera", camera = "pi" }}
phones.enabled = true
mqtt.broker = "{BROKER}"
"""
WATCH_THE_TV = "sleep 2"  # as it pays the bets, or celebrates
TRAYS = staging.FIRST, staging.SECOND
FACES = [2, 4, 5], [1, 6, 3]  # of each tray: white, white, red


class Zero2W(PiWithScreen):
    # On a Pi, the GPU's driver takes 16 MiB and the console's picture 8. Here neither does.
    cores, megabytes, size = 4, 512 - FIRMWARE_KEEPS - 16 - 8, (1920, 1080)
    stand_ins = (*PiWithScreen.stand_ins, "mock-tv-and-camera.sh", "lowest-memory.sh")
    more_arguments = (
        "cma=128M "
        # The screen offers 720p, as a TV does. With no console on it, it still prefers 1080p.
        "video=Virtual-1:1280x720 drm_kms_helper.fbdev_emulation=0 "
        # Mesa makes its buffers but skips the GPU's work, which takes minutes to emulate.
        "systemd.setenv=LP_NO_RAST=1"
    )


def as_from_a_pi_camera(picture):
    light, red, blue = cv2.split(cv2.cvtColor(picture, cv2.COLOR_BGR2YCrCb))
    return b"".join(map(np.ndarray.tobytes, (cv2.resize(light, None, fx=2, fy=2), blue, red)))


@pytest.fixture(scope="module")
def broker(tmp_path_factory):
    broker = Mosquitto(tmp_path_factory.mktemp("mqtt") / "broker")
    yield broker
    broker.kill()


@pytest.fixture(scope="module")
def published(broker):
    with closing(Watcher(broker)) as watcher:
        yield watcher


@pytest.fixture(scope="module")
def port():
    return free_port()


@pytest.fixture(scope="module")
def pi(tmp_path_factory, broker, published, port):
    card = Card(tmp_path_factory.mktemp("memory"))
    assert f"gpu_mem_512={FIRMWARE_KEEPS}" in card.read("config.txt").splitlines()
    add_test_files(card)
    card.write("hilo.toml", SETTINGS.encode())
    for number, dice in enumerate(TRAYS):
        card.write(f"tray-{number}.yuv", as_from_a_pi_camera(staging.tray(dice)))
    to_broker = f"guestfwd=tcp:{BROKER}-cmd:socat - tcp:127.0.0.1:{broker.port}"
    network = "-netdev", f"{lan(port)},{to_broker}", "-device", "virtio-net-pci,netdev=lan,romfile="
    with Zero2W(card, *network) as pi:
        pi.wait_until_ready()
        pi.sh(f"sleep {NOTICE}")
        pi.press(*AT_HOME)
        yield pi


@pytest.fixture(scope="module")
def guests(pi, port):
    guests = Guests(pi, port)
    yield guests
    guests.leave()


def test_the_mqtt_client_starts_hardened_and_says_that_the_camera_is_ready(pi, published):
    pi.wait_for(lambda: published.latest("/status") == "online", "the table at the broker")
    pi.wait_for(lambda: (published.latest("/health") or {}).get("reader") == "ready", "the camera")
    client = pi.sh("systemctl show --value -p MainPID hilo-mqtt")
    assert pi.sh(f"stat -c %u /proc/{client}") not in ("0", pi.sh("id -u hilo"))
    assert pi.sh(f"find /proc/{client}/root/{{var/lib/hilo,boot/firmware,data}} -type f") == ""


def test_a_1080p_tv_is_drawn_at_720p(pi):
    pi.sh("mount -t debugfs debugfs /sys/kernel/debug")
    pi.until("grep -q 'allocated by = python' /sys/kernel/debug/dri/0/state")
    assert "size=1280x720" in pi.sh("cat /sys/kernel/debug/dri/0/state")
    assert pi.sh("head -1 /sys/devices/*/*/*/*/drm/card0/*/modes") == "1920x1080"


def test_eight_phones_play_hi_lo_to_the_last_card(pi, guests):
    guests.start("cards", {})
    while not guests.view["ending"]:
        turn = guests.view["turn"]
        dealer, guesser = guests.at(turn["dealer"]), guests.at(turn["guesser"])
        if turn["offering"]:
            guests.do(dealer, "play-on")
        guests.do(guesser, "guess", rank=dealer.view["me"]["card"][0])
        if guests.view["turn"]["guesses"]:
            guests.do(dealer, "answer", said="right")
        pi.sh("sleep 0.2")  # or the TV skips the turn
    assert guests.view["ending"]["finished"]
    pi.sh(WATCH_THE_TV)


@pytest.mark.parametrize(("form", "tray"), [("steward", 1), ("casino", 0)])
def test_they_bet_on_a_throw_that_the_camera_reads(pi, guests, form, tray):
    guests.start("dice", {"dice.form": form})
    spots = guests.view["mat"]["spots"]
    for number, phone in enumerate(guests.phones):
        stakes = {spot["id"]: spot["stakes"][0] for spot in (spots[number % 3], *spots[3:])}
        guests.do(phone, "stakes", stakes=stakes)
        guests.do(phone, "ready", on=True)
    pi.sh(f"sleep 1; ln -sf /boot/firmware/tray-{tray}.yuv /run/tray")
    guests.wait_for(lambda view: view["roll"], "the camera's roll")
    assert guests.view["roll"]["faces"] == FACES[tray]
    pi.sh(WATCH_THE_TV)
    guests.do(guests.host, "end")
    pi.sh(WATCH_THE_TV)


def test_the_broker_has_both_games_records_and_knows_of_no_fault(pi, published):
    """Events are no evidence: by the broker's clock, a slow guest misses its keep-alives."""

    def feats():
        return published.latest("/records")["records"].keys()

    pi.wait_for(
        lambda: feats() & {"long-odds", "opening-hits"} and "best-win" in feats(),
        "the records at the broker",
        seconds=60,
    )
    assert published.latest("/health")["faults"] == {}


def test_the_pages_fonts_are_ready_made(pi, guests):
    font = guests.get("/in/uk/web/page/slab.woff")
    assert font.getheader("Content-Length") == pi.sh(f"stat -c %s {READY_MADE}/uk-slab.woff")


def least_available(pi):
    return int(pi.sh("tail -1 /run/lowest-memory")) * 1024


def test_80_mb_was_available_throughout(pi, record_property):
    lowest = least_available(pi)
    pi.sh(
        "grep '^anon ' /sys/fs/cgroup/system.slice/*/memory.stat; cat /proc/meminfo"
    )  # for the log
    record_property("Spare memory at the lowest point (emulated)", f"{lowest / 1e6:.0f} MB")
    assert lowest >= LEAST_AVAILABLE


def test_the_records_are_copied_with_their_workbook_meanwhile(pi, record_property):
    in_play = least_available(pi)
    pi.probe("files", " ".join(kind.name for kind in COPIED))
    # The probe stands in for the table, whose own memory is counted already.
    status = "/proc/$(systemctl show --value -p MainPID probe-files)/status"
    probe = int(pi.sh(f"grep RssAnon {status}").split()[1]) * 1024
    pi.until("[ -s /run/probed ]")
    assert pi.sh("cat /run/probed") == "WHOLE COPIED"
    lowest = min(in_play, least_available(pi) + probe)
    record_property("Spare memory during a copy (emulated)", f"{lowest / 1e6:.0f} MB")
    assert lowest >= LEAST_DURING_A_COPY


def test_nothing_was_killed_or_restarted(pi):
    assert pi.sh("grep oom_kill /proc/vmstat") == "oom_kill 0"
    assert pi.sh(f"systemctl is-active {SERVICES}").split() == ["active"] * 4
    assert pi.sh(f"systemctl show --value -p NRestarts {SERVICES}").split() == ["0"] * 4
    assert pi.sh("systemctl --failed --no-legend") == ""
    assert "TV: " not in pi.sh("journalctl -u hilo")  # as it says whenever the TV's process fails
