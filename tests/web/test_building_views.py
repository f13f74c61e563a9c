"""The phones' view is built early and from reused parts, which must change nothing they see."""

import select
import threading

from hilo_device.app import loop
from hilo_device.storage.journal import Journal
from hilo_device.web import host
from hilo_device.web.reuse import reuse_last
from tests.support.served import PATIENCE, until


def test_only_the_latest_results_are_reused_and_only_for_equal_arguments():
    built = []

    @reuse_last(2)
    def total(stakes):
        built.append(stakes["hi"])
        return sum(stakes.values())

    assert [total({"hi": stake}) for stake in (1, 1, 2, 1, 3, 1)] == [1, 1, 2, 1, 3, 1]
    assert built == [1, 2, 3, 1]


def test_a_view_is_built_while_its_move_is_stored_and_sent_only_afterwards(
    serve, phone, tmp_path, mocker
):
    mocker.patch.object(loop, "SLOW_DISK_AFTER", 2 * PATIENCE)
    build = mocker.spy(host, "state_of")
    table = serve(data=tmp_path)
    ann = phone(table).does("sit", name="Ann")
    until(lambda: not table.loop.saving)
    disk_answers, write = threading.Event(), Journal.write

    def slow_write(*args):
        kept = write(*args)
        disk_answers.wait(PATIENCE)
        return kept

    mocker.patch.object(Journal, "write", slow_write)
    ann.socket.send(ann.message("rename", name="Bo"))
    until(lambda: "Bo" in str(build.spy_return["public"]["seats"]))
    while select.select([ann.socket], [], [], 0.1)[0]:
        ann.receive()
    assert ann.view["seats"][0]["name"] == "Ann"
    disk_answers.set()
    ann.sees(lambda view: view["seats"][0]["name"] == "Bo")
