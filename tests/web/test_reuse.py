"""The parts of the phones' view that are reused must be as if they were built afresh."""

from hilo_device.web.reuse import reuse_last


def test_only_the_latest_results_are_reused_and_only_for_equal_arguments():
    built = []

    @reuse_last(2)
    def total(stakes):
        built.append(stakes["hi"])
        return sum(stakes.values())

    assert [total({"hi": stake}) for stake in (1, 1, 2, 1, 3, 1)] == [1, 1, 2, 1, 3, 1]
    assert built == [1, 2, 3, 1]
