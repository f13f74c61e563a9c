"""The service's files, read as they stand. `make image-test` and `make installer-test` run them."""

import argparse
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from hilo_device.cli import run
from hilo_device.cli.options import TABLE_DATA
from hilo_device.hal import date, network, root_requests

FOLDER = Path(__file__).parents[2] / "systemd"


def setting(unit, key):
    (value,) = re.findall(f"^{key}=(.*)", (FOLDER / unit).read_text(), re.MULTILINE)
    return value


def test_the_installer_and_the_image_are_told_of_every_file():
    placed = {line.split()[0] for line in (FOLDER / "places.txt").read_text().splitlines()}
    assert {file.name for file in FOLDER.glob("[!.]*")} - placed == {"install.sh", "places.txt"}


def test_the_service_starts_the_table_on_the_folder_that_other_commands_read():
    _, command, *options = setting("hilo.service", "ExecStart").split()
    run.configure(parser := argparse.ArgumentParser())
    assert command == "run"
    assert parser.parse_args(options).data == TABLE_DATA
    assert Path(setting("hilo.service", "ReadWritePaths")) == TABLE_DATA
    assert Path(setting("hilo-report.path", "PathChanged")).parent == TABLE_DATA


def test_the_shutdown_request_goes_where_systemd_looks_for_it():
    awaited = setting("hilo-power-off.path", "PathExists")
    assert setting("hilo.service", "Environment=HILO_POWER_OFF_FILE") == awaited
    assert Path(awaited).parent == Path("/run", setting("hilo.service", "RuntimeDirectory"))


def test_each_request_goes_where_systemd_looks_for_it():
    assert Path(setting("hilo-network.path", "PathExists")) == network.WANTED
    assert Path("/run", setting("hilo-network.service", "RuntimeDirectory")) == network.STATE.parent
    assert Path(setting("hilo-requests.socket", "ListenStream")) == root_requests.SOCKET
    for name in ("phones", "mqtt"):
        socket = setting("hilo.service", f"Environment=HILO_{name.upper()}_SOCKET")
        assert setting(f"hilo-{name}.path", "PathExists") == socket
        assert setting(f"hilo-{name}.service", "ExecStart").endswith(socket)
    assert str(date.FROM_CHIP_OR_OWNER) in (FOLDER / "clock").read_text()


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd-analyze")
@pytest.mark.parametrize("files", [["hilo.service"], ["hilo-phones.service", "networked.conf"]])
def test_the_services_exposure_is_3_or_less(files, tmp_path):
    unit = tmp_path / files[0]
    unit.write_text("".join((FOLDER / name).read_text() for name in files))
    command = ["systemd-analyze", "security", "--offline=yes", "--threshold=30"]
    verdict = subprocess.run([*command, unit], capture_output=True, text=True)
    assert verdict.returncode == 0, verdict.stdout + verdict.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="the installer runs only on Linux")
@pytest.mark.parametrize("ending", ["", "\n", " \r\n"])
def test_the_installer_turns_on_the_cgroup_that_memory_limits_need(tmp_path, ending):
    (tmp_path / "cmdline.txt").write_text(f"console=tty1 rootwait{ending}")
    functions = (FOLDER / "install.sh").read_text().partition("\ncase $* in")[0]
    script = f"{functions}\ncard=.; enable_memory_limits; enable_memory_limits"
    subprocess.run(["bash", "-c", script], cwd=tmp_path, check=True)
    written = (tmp_path / "cmdline.txt").read_bytes()
    assert written == b"console=tty1 rootwait cgroup_enable=memory\n"
