"""One card, booted in QEMU. Each class is one boot, and each test follows on from the last."""

import json

import pygame
import pytest
from PIL import Image, ImageChops, ImageStat

from firmware.pi_image import splash
from firmware.pi_image.checks.card import Card, run
from firmware.pi_image.checks.emulator import CLOCK_CHIP, OLED, Pi, PiWithScreen, add_test_files
from firmware.pi_image.checks.guests import free_port
from firmware.pi_image.checks.reference_table import ReferenceTable
from hilo_device.console.board import Board
from hilo_device.storage.restoring import check_backup
from hilo_device.views.tv import BoardPainter

IMAGER_ADDS = (
    "systemd.run=/boot/firstrun.sh systemd.run_success_action=reboot "
    "systemd.unit=kernel-command-line.target"
)
IN_2033 = 2_000_000_000
WATCHDOG = 30  # seconds, as hilo.service sets it
UPSIDE_DOWN = "[display]\r\nrotate = 180\r\n".encode("utf-8-sig")


@pytest.fixture(scope="module")
def card(tmp_path_factory):
    card = Card(tmp_path_factory.mktemp("boot"))
    add_test_files(card)
    return card


@pytest.fixture(scope="module")
def remembered():
    """Values that one boot saves for a later one to compare."""
    return {}


class TestFirstBoot:
    @pytest.fixture(scope="class")
    @classmethod
    def pi(cls, card, remembered):
        remembered["boot partition"] = card.boot_partition_digest()
        with Pi(card, *OLED) as pi:
            yield pi

    def test_the_oled_lights_before_there_is_a_root(self, pi):
        pi.wait_for_picture(splash.picture("starting"))

    def test_the_service_becomes_ready(self, pi, record_property):
        pi.wait_until_ready()
        assert (pi.service("ActiveState"), pi.service("NRestarts")) == ("active", "0")
        lit = pi.sh("dmesg --raw | sed -n 's/.*\\[ *\\(.*\\)\\] Hi-Lo Table is starting/\\1/p'")
        exposure = pi.sh("systemd-analyze security hilo | tail -1 | grep -o '[0-9.]\\{3,\\}'")
        record_property("The service's exposure", exposure)
        record_property("A Pi 3 B's OLED is lit after (modelled)", f"{float(lit):.1f} s")
        record_property("A Pi 3 B is ready after (modelled)", f"{pi.ready_after():.1f} s")

    def test_presses_play_a_turn_and_every_screen_matches_the_simulator(self, pi):
        ReferenceTable.at_home(pi).press("guess", "guess")
        pi.press("guess")
        pi.until("hilo export | grep -q dealer")
        reference = ReferenceTable.at_start_of_turn(pi)
        card = reference.card
        reference.guess_wrong()
        reference.press("guess")
        assert [turn["card"] for turn in json.loads(pi.sh("hilo export"))["turns"]] == [card]

    def test_none_of_that_wrote_to_the_boot_partition(self, pi, remembered):
        assert pi.card.boot_partition_digest() == remembered["boot partition"]

    def test_the_watchdog_restarts_a_hung_table_in_the_middle_of_its_turn(self, pi, remembered):
        pi.press("guess")
        reference = ReferenceTable.at_start_of_turn(pi)
        reference.guess_wrong()
        remembered["turn"] = reference
        hung = pi.service("MainPID")
        pi.sh(f"kill -STOP {hung} && timeout {WATCHDOG + 10} tail --follow --pid={hung} /dev/null")
        pi.wait_until_ready()
        assert pi.service("NRestarts") == "1"
        assert "stopped (watchdog)" in pi.card.read("crash.txt")
        ReferenceTable.at_go_on(pi)
        pi.press("guess")
        reference.check_same_picture()

    def test_it_runs_as_its_own_user_and_hardened(self, pi):
        status = pi.sh(f"cat /proc/{pi.service('MainPID')}/status").replace("\t", " ")
        assert f"Uid: {pi.sh('id -u hilo')} " in status
        assert {"CapBnd: 0000000000000000", "NoNewPrivs: 1", "Seccomp: 2"} <= {*status.split("\n")}
        pi.sh("systemd-analyze security --threshold=30 hilo")
        assert pi.probe("limits") == "records"

    def test_it_will_be_allowed_what_is_plugged_in_later(self, pi):
        known = set(pi.sh("cat /proc/devices").split())
        assert {"ttyACM", "ttyUSB", "video4linux", "drm", "alsa"} <= known

    def test_the_system_is_read_only_watched_and_off_the_network(self, pi):
        pi.sh("! touch /etc/new && ! touch /opt/hilo/new && ! touch /boot/firmware/new")
        assert pi.sh("cat /sys/class/watchdog/watchdog1/{state,timeout}").split() == [
            "active",
            "14",
        ]
        assert pi.listening() == ""
        assert pi.sh("systemctl --failed --no-legend") == ""

    def test_it_needs_no_board_revision_and_has_room_for_a_large_picture(self, pi):
        pi.sh("[ ! -e /proc/device-tree/system/linux,revision ]")
        assert pi.sh("grep CmaTotal /proc/meminfo").split()[1] == "131072"

    def test_a_report_reaches_the_boot_partition_each_time_it_is_written(self, pi):
        for verdict in ("first", "second"):
            pi.sh(f"cd /var/lib/hilo; echo {verdict} >new; chown hilo new; mv new doctor.txt")
            pi.until(f"grep -qs {verdict} /boot/firmware/doctor.txt")
            pi.until("! systemctl is-active hilo-report | grep -q activating")
            assert pi.card.read("doctor.txt") == f"{verdict}\n"
        assert pi.sh("findmnt -no options /boot/firmware").startswith("ro,")


def test_a_half_copied_upgrade_says_so_on_the_oled(card):
    card.write("hilo.toml", UPSIDE_DOWN)
    card.write("table.sqfs", card.fetch("table.sqfs").read_bytes()[:100_000])
    with Pi(card, *OLED) as pi:
        pi.wait_for_picture(splash.picture("damaged").rotate(180), seconds=180)


class TestAfterAPowerCutAndAnUpgrade:
    """The power was cut in the middle of a turn. Now there is an SSH key, and things on USB."""

    @pytest.fixture(scope="class")
    @classmethod
    def port(cls):
        return free_port()

    @pytest.fixture(scope="class")
    @classmethod
    def pi(cls, card, port):
        card.upgrade()
        assert card.fetch("hilo.toml").read_bytes() == UPSIDE_DOWN
        card.write("hilo.toml", b"[display]\r\nreset = 25\r\n")
        run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", card.folder / "key")
        key = run("ssh-keygen", "-e", "-f", card.folder / "key")  # as PuTTY saves it
        card.write("My Laptop.pub", key.replace("\n", "\r\n").encode("utf-16"))  # as PowerShell
        usb = [
            *("-netdev", f"user,id=lan,restrict=on,hostfwd=tcp:127.0.0.1:{port}-:22"),
            *("-device", "usb-net,netdev=lan"),
            *(
                "-chardev",
                "null,id=reader",
                "-device",
                "usb-serial,chardev=reader,always-plugged=on",
            ),
            *("-audiodev", "none,id=room", "-device", "usb-audio,audiodev=room"),
        ]
        flat_battery = (*CLOCK_CHIP, "-rtc", "base=2000-01-01")
        with Pi(card, *OLED, *usb, *flat_battery) as pi:
            pi.wait_until_ready()
            yield pi

    def test_the_turn_goes_on_with_the_same_hidden_card(self, pi, remembered):
        ReferenceTable.at_go_on(pi)
        pi.press("guess")
        reference = remembered["turn"]
        reference.pi, card = pi, reference.card
        reference.check_same_picture()
        reference.press("guess")
        assert json.loads(pi.sh("hilo export"))["turns"][1]["card"] == card

    def test_ssh_takes_the_key_and_nothing_else(self, pi, port):
        pi.until("ip address | grep -q 'inet 10\\.' && systemctl is-active -q ssh")
        ssh = f"ssh -F none -p {port} -o BatchMode=yes -o StrictHostKeyChecking=no"
        ssh += f" -o IdentitiesOnly=yes -o UserKnownHostsFile={pi.card.folder}/hosts root@127.0.0.1"
        assert run(*ssh.split(), "-i", pi.card.folder / "key", "hostname") == "hilo"
        with pytest.raises(AssertionError, match=r"Permission denied \(publickey\)"):
            run(*ssh.split(), "-o", "PubkeyAuthentication=no", "true")
        fingerprint = run("ssh-keygen", "-l", "-f", pi.card.folder / "hosts").split()[1]
        pi.until("grep -qs 'SSH was on' /boot/firmware/network.txt")
        assert fingerprint in pi.sh("cat /boot/firmware/network.txt")

    def test_an_i2c_displays_reset_line_is_driven(self, pi):
        assert pi.sh("cat /run/header/sim_gpio25/value") == "1"

    def test_a_flat_clock_chip_is_not_believed_until_the_table_has_set_it(self, pi):
        assert pi.probe("date") == "False"
        assert int(pi.sh("date +%s")) >= int(pi.sh("stat -c %Y /usr/lib/clock-epoch"))
        assert pi.probe("date", IN_2033).split() == ["SET_AND_KEPT", "True"]
        for clock in ("date +%s", "cat /sys/class/rtc/rtc0/since_epoch"):
            assert 0 <= int(pi.sh(clock)) - IN_2033 < 300

    def test_the_table_has_a_backup_copied_to_the_card_and_to_a_stick(self, pi):
        assert pi.probe("copy", "CARD") == "COPIED"
        assert pi.sh("findmnt -no options /boot/firmware").startswith("ro,")
        assert pi.probe("copy", "USB_STICK") == "NO_STICK"
        stick, folder = pi.card.folder / "stick.img", pi.card.folder
        run("mkfs.vfat", "-C", stick, 8192)
        pi.monitor(f"drive_add 0 if=none,id=stick,format=raw,file={stick}")
        pi.monitor("device_add usb-storage,drive=stick")
        pi.until("[ -e /dev/sda ]")
        assert pi.probe("copy", "USB_STICK") == "COPIED"
        for drive in (stick, f"{pi.card.path}@@{pi.card.boot_at}"):
            run("mcopy", "-n", "-i", drive, "::Hi-Lo records/backup.zip", folder / "copied")
            assert check_backup(folder / "copied").games == 1
        run("fsck.vfat", "-n", stick)  # which fails if it was left mounted

    @pytest.mark.parametrize(
        ("part", "stand_in", "seen"),
        [
            ("serial", None, "6 bytes sent"),
            ("spi", None, "3 bytes sent"),
            ("buzzer", None, "sounding 0 1\nsilent 0"),
            ("sound", None, "alsa"),
            ("camera", "vivid", "dice seen"),
            ("bluetooth", "bluetooth", "No Bluetooth adapters found"),  # so BlueZ answered
        ],
    )
    def test_the_service_reaches(self, pi, part, stand_in, seen):
        if stand_in:
            pi.sh(f"modprobe {stand_in} && udevadm settle")
        assert seen in pi.probe(part)

    def test_modemmanager_would_leave_the_reader_alone(self, pi):
        assert "ID_MM_DEVICE_IGNORE=1" in pi.sh("udevadm info /dev/ttyUSB0")

    def test_the_doctor_finds_no_fault(self, pi):
        pi.sh("systemctl stop hilo")
        checks = json.loads(pi.sh("hilo doctor --json"))["checks"]
        verified = {check["part"] for check in checks if check["state"] == "verified"}
        assert {"GPIO", "Storage", "Power", "Settings"} <= verified

    def test_the_owners_menu_shuts_the_pi_down(self, pi, remembered):
        pi.sh("systemctl restart hilo")
        reference = ReferenceTable.at_go_on(pi)
        reference.open_owners_menu()
        reference.choose("Shut down")
        remembered["export"] = pi.sh("hilo export")
        pi.type(pi.press_command("guess"))
        pi.read_until("reboot: Power down")
        assert pi.picture().getbbox() is None
        records = run("dumpe2fs", "-h", f"{pi.card.path}?offset={pi.card.records_at}")
        assert "needs_recovery" not in records


def test_with_no_display_and_a_broken_superblock_it_repairs_starts_and_reports(card, remembered):
    card.mtools("mdel", "::My Laptop.pub", "::doctor.txt")
    card.write("private.pub", b"-----BEGIN OPENSSH PRIVATE KEY-----\n")
    card.damage_records(4096)
    with Pi(card) as pi:
        pi.wait_until_ready()
        assert pi.sh("hilo export") == remembered["export"]
        assert pi.listening() == ""
        pi.until("grep -qs 'SSH was off' /boot/firmware/network.txt")
        assert "a private key" in pi.sh("cat /boot/firmware/network.txt")
        pi.until("grep -qis display /boot/firmware/doctor.txt")


def test_neither_records_past_repair_nor_imagers_edits_keep_the_table_from_starting(card):
    card.write("cmdline.txt", f"{card.read('cmdline.txt').strip()} {IMAGER_ADDS}".encode())
    card.damage_records(card.partitions[1]["size"] * 512)
    with Pi(card, *OLED) as pi:
        pi.wait_until_ready()
        assert "past repair" in card.read("records.txt")
        pi.until("journalctl -u hilo | grep -qi 'not saving'")
        assert pi.service("NRestarts") == "0"


def test_the_tv_draws_through_kms_under_the_hardening(card):
    with PiWithScreen(card) as pi:
        pi.until("[ -e /dev/dri/card0 ] && udevadm settle")
        pi.sh("systemctl stop hilo")
        assert pi.probe("tv").endswith("KMSDRM 1280x720")
        painter = BoardPainter((1280, 720))
        painter.paint(expected := pygame.Surface((1280, 720)), Board("Hi-Lo Table"), 0)
        wanted = Image.frombytes("RGB", (1280, 720), pygame.image.tobytes(expected, "RGB"))

        def same():
            return max(ImageStat.Stat(ImageChops.difference(pi.screen(), wanted)).mean) < 1

        pi.wait_for(same, "the board on the screen", seconds=300)
