"""Many whole games on a full records partition, backed up to the card in a Zero 2 W's memory."""

import os
from contextlib import closing
from random import Random

import pytest

from benchmarks.games import hi_lo
from firmware.pi_image.checks.card import Card
from firmware.pi_image.checks.emulator import PiWithScreen, add_test_files
from hilo_device.hal.drives import FOLDER
from hilo_device.settings.model import BASIC
from hilo_device.sim.driver import TableDriver
from hilo_device.storage.journal import Journal
from hilo_device.storage.restoring import restore_backup
from hilo_device.storage.snapshot import Snapshot

# Each thousand takes minutes to emulate, so a full card's 10,000 must be asked for.
GAMES, AT_A_TIME = int(os.environ.get("BACKUP_GAMES") or 1000), 100
MOST_TAKEN = 80e6  # bytes of memory; less than it would take to hold the games
AN_HOUR = 3600


class WatchedPi(PiWithScreen):
    """The card of QEMU's Pi is too slow for so many games."""

    megabytes = 448  # as QEMU's Zero 2 W has
    stand_ins = (*PiWithScreen.stand_ins, "lowest-memory.sh")


@pytest.fixture
def records(tmp_path):
    """The partition's files: one game of Hi-Lo to the last card, stored over and over."""
    with TableDriver(BASIC, tmp_path / "original") as table:
        table.wait(1)
        hi_lo(table, Random(0))
    ((_, moves),) = Snapshot(tmp_path / "original").games()
    with closing(Journal(tmp_path / "records/hilo")) as journal:
        for _ in range(GAMES // AT_A_TIME):
            journal.write(moves * AT_A_TIME, {})
    return tmp_path / "records"


def test_a_full_partition_is_backed_up_in_little_memory_and_restored(
    tmp_path, records, record_property
):
    card = Card(tmp_path)
    add_test_files(card)
    card.write("hilo.toml", b'build = "basic"\ndisplay.enabled = false\n')  # the machine has no I2C
    card.replace_records(records)
    with WatchedPi(card) as pi:
        pi.wait_until_ready()
        pi.sh("fallocate -l $(df -B1 --output=avail /data | tail -1) /data/ballast")
        pi.sh("cat /dev/zero >/data/rest; [ $(df --output=avail /data | tail -1) = 0 ]")
        before = int(pi.sh("grep MemAvailable /proc/meminfo").split()[1])
        pi.probe("files", "BACKUP")  # the other files would take an hour to emulate
        pi.wait_for(lambda: pi.sh("sleep 10; cat /run/probed"), "the backup", seconds=AN_HOUR)
        assert pi.sh("cat /run/probed") == "WHOLE COPIED"
        taken = (before - int(pi.sh("tail -1 /run/lowest-memory"))) * 1024
        record_property("Memory for a backup (emulated)", f"{taken / 1e6:.0f} MB")
        assert taken < MOST_TAKEN
        assert pi.service("NRestarts") == "0"

    card.mtools("mcopy", f"::{FOLDER}/hilo-backup.zip", tmp_path / "backup.zip")
    assert restore_backup(tmp_path / "backup.zip", tmp_path / "restored").games == GAMES
    stored, restored = Snapshot(records / "hilo"), Snapshot(tmp_path / "restored")
    assert all(one == other for one, other in zip(stored.games(), restored.games(), strict=True))
