"""Phones and Wi-Fi, on the kernel's simulated radios. One boot; each test follows on from the last.

No packet leaves the emulator, which has no network device.
"""

import json
import re
import shlex

import pytest
from PIL import Image, ImageOps

from firmware.pi_image.checks.card import CACHE, Card, run
from firmware.pi_image.checks.emulator import CLOCK_CHIP, OLED, Pi, add_test_files
from firmware.pi_image.checks.reference_table import ReferenceTable
from hilo_device.hal.network import STATE, WANTED, NetworkFault, NetworkState
from tests.support.qr_reader import decoded

BAR, PASSWORD = "Zoë's Bar", "the #1 password"
IN_2033 = 2_000_000_000


def network_manager():
    """Debian's, as Raspberry Pi OS has it, to lay under the image's /usr."""
    layer = CACHE / "network-manager.sqfs"
    if not layer.exists():
        run(
            *("mmdebstrap", "--mode=root", "--arch=arm64", "--variant=extract", "--format=tar"),
            *("--skip=check/qemu", "--include=network-manager,dnsmasq-base", "trixie"),
            tar := layer.with_suffix(".tar"),
        )
        squash = f"sqfstar -quiet -force -comp lz4 {layer}.part <{tar}"
        run("sh", "-c", f"{squash} && rm {tar} && mv {layer}.part {layer}")
    return layer


@pytest.fixture(scope="module")
def pi(tmp_path_factory):
    card = Card(tmp_path_factory.mktemp("network"))
    add_test_files(card)
    card.copy(CACHE / "base/unpacked/usr/bin/busybox", network_manager())
    with Pi(card, *OLED, *CLOCK_CHIP, "-rtc", "base=2000-01-01") as pi:
        pi.wait_until_ready()
        yield pi


def radios(pi, *arguments):
    return pi.sh(f"sh /boot/firmware/radios.sh {shlex.join(map(str, arguments))}")


def state_once(pi, text):
    pi.until(f"grep -qs {shlex.quote(text)} {STATE}")
    return NetworkState.from_json(pi.sh(f"cat {STATE}"))


def note_once(pi, text):
    pi.until(f"grep -qs {shlex.quote(text)} /boot/firmware/network.txt")


def put(pi, name, text):
    """Change a file on the card, and have it read as it would be at the next start."""
    written = f"printf %s {text.encode().hex()} | /run/busybox xxd -r -p"
    pi.sh(f"{written} | /usr/local/lib/hilo/report {name} && touch {WANTED}")


def scan(pi, start):
    """The QR code on the OLED that begins with this, once it is shown."""
    read = []

    def shown():
        picture = ImageOps.expand(pi.picture().convert("L").crop((0, 0, 76, 64)), 8, 255)
        large = picture.resize((picture.width * 5, picture.height * 5), Image.Resampling.NEAREST)
        read.append(decoded(large))
        return read[-1].startswith(start)

    pi.wait_for(shown, f"a QR code for {start}", seconds=240)
    return read[-1]


def test_the_owners_menu_turns_phones_on_and_a_missing_radio_is_reported(pi):
    assert pi.listening() == ""
    reference = ReferenceTable.at_home(pi)
    reference.open_owners_menu()
    reference.go_to("Phones")
    pi.press("guess")
    assert state_once(pi, "NO_RADIO") == NetworkState(on=True, fault=NetworkFault.NO_RADIO)
    note_once(pi, "No Wi-Fi radio")


def test_the_hotspot_outlasts_a_restart_of_the_table(pi):
    radios(pi, "add")
    pi.sh("systemctl restart hilo-network")
    assert state_once(pi, "10.42.0.1").fault is None
    assert pi.sh("iw dev wlan0 get power_save").endswith("off")
    radio = pi.sh("pidof wpa_supplicant")
    pi.sh("systemctl restart hilo")
    pi.until("ss -ltn | grep -q :8080")
    assert pi.sh("pidof wpa_supplicant") == radio


def test_phones_scan_the_oled_join_the_hotspot_and_play_a_turn(pi):
    name, password = re.fullmatch("WIFI:T:WPA;S:(.*);P:(.*);;", scan(pi, "WIFI:")).groups()
    address = scan(pi, "http://10.42.0.1:8080/")
    assert re.fullmatch(r"10\.42\.0\.\d+", radios(pi, "phone", name, password))  # and no router
    card = pi.sh(f"ip netns exec phone /opt/hilo/bin/python /boot/firmware/phone.py {address}")
    (turn,) = json.loads(pi.sh("hilo export"))["turns"]
    assert turn["card"] == int(card)
    assert password not in pi.sh("journalctl -u hilo -u 'hilo-*'")


def test_the_server_is_hardened_and_the_table_still_has_no_network(pi):
    server = pi.sh("systemctl show --value -p MainPID hilo-phones")
    assert pi.sh(f"stat -c %u /proc/{server}") not in ("0", pi.sh("id -u hilo"))
    assert pi.sh(f"find /proc/{server}/root/{{var/lib/hilo,boot/firmware,data}} -type f") == ""
    pi.sh("systemd-analyze security --threshold=30 hilo-phones")
    assert pi.probe("limits") == "records"


def test_a_brokers_certificate_could_be_checked(pi):
    count = "import ssl; print(len(ssl.create_default_context().get_ca_certs()))"
    assert int(pi.sh(f"/opt/hilo/bin/python -c '{count}'")) > 100


def test_a_wrong_password_is_named_and_the_hotspot_stands_in(pi):
    own = state_once(pi, "10.42.0.1").hotspot
    pi.sh("systemctl stop phone-wifi")
    radios(pi, "router", BAR, PASSWORD, IN_2033)
    put(pi, "hilo.toml", f'[wifi]\nname = "{BAR}"\npassword = "not the password"')
    assert state_once(pi, "WRONG_PASSWORD").hotspot == own
    note_once(pi, "refused the password")


def test_it_joins_the_bars_wifi_and_takes_the_date_from_it(pi):
    assert pi.probe("date") == "False"
    put(pi, "hilo.toml", f'[wifi]\nname = "{BAR}"\npassword = "{PASSWORD}"\ncountry = "GB"')
    assert state_once(pi, "192.168.77.50") == NetworkState(True, "192.168.77.50", BAR)
    page = "ip netns exec bar /run/busybox wget -qO- http://192.168.77.50:8080/"
    assert "<html" in pi.sh(page)
    pi.until("grep -q 'nameserver 192.168.77.1' /etc/resolv.conf")
    pi.until(f"[ $(cat /sys/class/rtc/rtc0/since_epoch) -ge {IN_2033} ]")
    assert pi.probe("date") == "True"


def test_a_wifi_file_with_curly_quotes_joins_it_too(pi):
    put(pi, "hilo.toml", '[wifi]\nname = "Nowhere"\nhotspot = false')
    assert state_once(pi, "NOT_FOUND") == NetworkState(
        True, None, "Nowhere", None, NetworkFault.NOT_FOUND
    )
    put(pi, "wpa_supplicant.conf", f"network = {{\r\n ssid=“{BAR}”\r\n psk=“{PASSWORD}”\r\n}}")
    put(pi, "hilo.toml", "# No network is named here")
    assert state_once(pi, "192.168.77.50").wifi == BAR


def test_when_nothing_wants_the_network_it_goes_off_and_its_note_with_it(pi):
    pi.sh(f"rm {WANTED}")  # as the table does
    pi.until("! systemctl is-active -q hilo-network systemd-networkd avahi-daemon")
    assert [line for line in pi.listening().splitlines() if ":8080" not in line] == []
    assert pi.sh("ip -brief link show up").split()[0::4] == ["lo"]
    assert "network.txt" not in pi.card.names()


class TestAsOnRaspberryPiOs:
    """The installer's unit, with NetworkManager in charge of the same radio."""

    @pytest.fixture(scope="class", autouse=True)
    @classmethod
    def installed(cls, pi):
        pi.sh(
            "mkdir /run/layer && mount /boot/firmware/network-manager.sqfs /run/layer && "
            "mount -t overlay -o lowerdir=/usr:/run/layer/usr usr /usr && "
            "mkdir /run/empty && mount --bind /run/empty /etc/systemd/system/hilo-network.service.d"
        )
        pi.sh("systemctl daemon-reload && systemctl reload dbus && ip address flush wlan0")
        pi.sh("systemctl start NetworkManager && nmcli radio wifi off")

    def test_a_radio_that_is_blocked_asks_for_a_country(self, pi):
        pi.sh(f"printf HOTSPOT >{WANTED}")
        assert state_once(pi, "NO_COUNTRY").address is None

    def test_a_phone_joins_the_hotspot_and_opens_the_page(self, pi):
        put(pi, "hilo.toml", '[wifi]\ncountry = "GB"')
        hotspot = state_once(pi, "10.42.0.1").hotspot
        assert re.fullmatch(r"10\.42\.0\.\d+", radios(pi, "phone", *hotspot))
        assert "<html" in pi.sh("ip netns exec phone /run/busybox wget -qO- http://10.42.0.1:8080/")

    def test_it_joins_the_bars_wifi_once_the_password_is_right(self, pi):
        pi.sh("systemctl restart bar-wifi")  # blocking Wi-Fi stopped every simulated radio
        wifi = f'[wifi]\nname = "{BAR}"\ncountry = "GB"\npassword = '
        put(pi, "hilo.toml", f'{wifi}"not the password"')
        pi.sh(f"printf ON >{WANTED}")
        assert state_once(pi, "CANNOT_JOIN").hotspot
        put(pi, "hilo.toml", f'{wifi}"{PASSWORD}"')
        assert state_once(pi, "192.168.77.50") == NetworkState(True, "192.168.77.50", BAR)

    def test_it_leaves_no_profile_behind(self, pi):
        pi.sh(f"rm {WANTED}")
        pi.until("! systemctl is-active -q hilo-network")
        assert "Hi-Lo" not in pi.sh("nmcli connection show")
