"""Logins and TLS against a real broker, and the process itself."""

import socket
import subprocess
import sys
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from random import Random

import pytest
import trustme

from hilo_device.app.devices import Inbox
from hilo_device.app.start import start_table
from hilo_device.cli import run
from hilo_device.hal.network import MockNetwork, Mode, NeverOff
from hilo_device.mqtt.client.broker import fault_of, tls_context
from hilo_device.mqtt.host import table_id
from hilo_device.mqtt.status import BrokerFault
from hilo_device.settings.parsing import parse_settings
from hilo_device.sim.device import MockDevice
from tests.mqtt.mosquitto import LOGIN, until

WITH_LOGIN = f"username = '{LOGIN[0]}'\npassword = '{LOGIN[1]}'\n"
WITH_TLS = 'tls = true\nca_file = "ca.crt"\n'
TOMORROW = datetime.now(UTC) + timedelta(days=1)


@pytest.fixture
def authority(bar):
    made = trustme.CA()
    pem = made.cert_pem.bytes().decode().replace("\n", "\r\n")
    (bar.folder / "ca.crt").write_text(f"Zoë's bar\r\n{pem}", "utf-8-sig", newline="")
    return made


@pytest.mark.parametrize("line_end", ["\n", "\n    ", "\n\t", "\n\n", " \n", "\n\xa0"])
def test_every_certificate_is_trusted_however_it_was_pasted(line_end):
    first, second = (trustme.CA().cert_pem.bytes().decode() for _ in range(2))
    pasted = first + f"\n{second}".replace("\n", line_end)
    assert len(tls_context(pasted).get_ca_certs()) == 2


def test_tables_meet_over_tls_with_a_login(bar, authority):
    bar.open(login=True, certificate=authority.issue_cert("127.0.0.1"))
    tables = [bar.table(name, WITH_LOGIN + WITH_TLS) for name in ("Window", "Garden")]
    until(lambda: all(table.status[:3] == (True, None, 1) for table in tables))


@pytest.mark.parametrize(
    ("certificate", "settings", "fault"),
    [
        (None, "", BrokerFault.BAD_LOGIN),
        (None, WITH_LOGIN.replace("867", "000"), BrokerFault.BAD_LOGIN),
        (None, WITH_LOGIN + WITH_TLS, BrokerFault.NO_TLS),
        ({}, WITH_LOGIN, BrokerFault.HUNG_UP),
        ({}, WITH_LOGIN + "tls = true", BrokerFault.UNTRUSTED),
        ({"host": "other.test"}, WITH_LOGIN + WITH_TLS, BrokerFault.WRONG_HOST),
        ({"not_before": TOMORROW}, WITH_LOGIN + WITH_TLS, BrokerFault.WRONG_DATE),
        ({}, WITH_TLS.replace("ca.crt", "gone.crt"), BrokerFault.BAD_CA_FILE),
        ({}, WITH_TLS.replace("ca.crt", "broker0/acl"), BrokerFault.BAD_CA_FILE),
    ],
)
def test_each_failure_is_named(bar, authority, certificate, settings, fault, caplog):
    if certificate is not None:
        options = dict(certificate)
        certificate = authority.issue_cert(options.pop("host", "127.0.0.1"), **options)
    bar.open(login=True, certificate=certificate)
    table = bar.table("Window", settings)
    assert until(lambda: table.status.fault) is fault
    assert not table.status.connected
    assert len(caplog.records) == 1
    assert "53091" not in caplog.text


@pytest.mark.parametrize(
    ("limit", "fault"),
    [("retain_available false", BrokerFault.NO_RETAIN), ("max_qos 0", BrokerFault.NO_QOS)],
)
def test_a_brokers_limit_is_named(bar, limit, fault):
    bar.open(limit=limit)
    table = bar.table("Window")
    assert until(lambda: table.status.fault) is fault


def test_the_port_may_be_a_key_of_its_own(bar, mocker):
    port = bar.open().port
    settings = parse_settings(f'[mqtt]\nbroker = "127.0.0.1"\nport = {port}')
    mocker.patch("tests.mqtt.tables.parse_settings", return_value=settings)
    table = bar.table("Window")
    until(lambda: table.status.connected)


@pytest.mark.parametrize(
    ("broker", "address"), [("pi", "pi:1884"), ("pi:1884", "pi:1884"), ("[::1]", "[::1]:1884")]
)
def test_the_port_is_added_once(broker, address):
    assert parse_settings(f'[mqtt]\nbroker = "{broker}"\nport = 1884').mqtt.address == address


def test_a_login_that_may_not_publish(bar):
    bar.open(login=True, topics="lights/#")
    table = bar.table("Window", WITH_LOGIN)
    assert until(lambda: table.status.fault) is BrokerFault.NOT_ALLOWED


def test_a_name_that_dns_does_not_know():
    assert fault_of(socket.gaierror(), tls=False) is BrokerFault.UNKNOWN_HOST


def test_the_simulator_runs_the_client_itself_and_leaves_its_will(bar):
    broker, watcher = bar.open(), bar.watch()
    (file := bar.folder / "hilo.toml").write_text(f'[mqtt]\nbroker = "127.0.0.1:{broker.port}"')
    data = bar.folder / "data"
    command = [sys.executable, "-m", "hilo_device", "sim", "--headless", "--config", file]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL}
    with subprocess.Popen([*command, "--data", data], **pipes) as table:
        try:
            until(lambda: watcher.latest(f"{table_id(data)}/status") == "online")
        finally:
            table.kill()
    until(lambda: watcher.latest("/status") == "offline")
    assert watcher.latest("/state")["table"] == f"Table {table_id(data)[:4].upper()}"


def test_as_services_with_phones_off(bar, mocker, monkeypatch):
    broker, watcher, network = bar.open(), bar.watch(), MockNetwork()
    mqtt = f'[mqtt]\nbroker = "127.0.0.1:{broker.port}"'
    settings = parse_settings(f'[reader]\nkind = "table"\n[tv]\nenabled = false\n{mqtt}')
    monkeypatch.setenv("HILO_MQTT_SOCKET", str(path := bar.folder / "mqtt.sock"))
    mocker.patch.object(run, "SystemNetwork", return_value=network)
    mocker.patch.object(run, "open_parts", lambda *given: MockDevice(*given, False).parts)
    with ExitStack() as opened:

        def connect(settings, warnings):
            return run.real_devices(settings, bar.folder, Inbox(), warnings, opened)

        start_table(settings, None, Random(), connect, opened)
        assert network.mode is Mode.JOIN
        until(path.exists)
        client = subprocess.Popen([sys.executable, "-m", "hilo_device", "mqtt", "--socket", path])
        until(lambda: watcher.latest("/status") == "online")
    assert client.wait(30) == 0
    until(lambda: watcher.latest("/status") == "offline")


def test_a_table_without_a_broker_loads_only_the_status_type():
    code = (
        "import sys, hilo_device.cli.run, hilo_device.sim.driver as d\n"
        "d.TableDriver(mqtt=d.MqttPlace()).wait(130)\n"
        "loaded = {name for name in sys.modules if 'mqtt' in name}\n"
        "assert loaded <= {'hilo_device.mqtt', 'hilo_device.mqtt.status'}, loaded"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_network_stays_on_when_phones_go_off():
    network = NeverOff(real := MockNetwork())
    assert real.mode is Mode.JOIN
    network.request(Mode.HOTSPOT)
    assert network.state() == real.own
    network.request(Mode.OFF)
    assert real.mode is Mode.JOIN


def test_the_id_goes_with_the_pi_and_not_with_its_card(tmp_path):
    def on_pi(serial, machine):
        (tmp_path / "serial").write_text(f"{serial}\0")
        (tmp_path / "machine").write_text(f"{machine}\n")
        return table_id(tmp_path, (tmp_path / "serial", tmp_path / "machine"))

    assert on_pi("00000000a1b2c3d4", "same") != on_pi("00000000a1b2c3d5", "same")
    assert on_pi("00000000a1b2c3d4", "first boot") == on_pi("00000000a1b2c3d4", "second boot")
    assert on_pi("0" * 16, "one laptop") != on_pi("0" * 16, "another")
    assert table_id(tmp_path / "a") != table_id(tmp_path / "b")
    assert table_id(None) != table_id(None)
