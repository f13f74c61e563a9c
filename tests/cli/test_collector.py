import gc
from contextlib import suppress

from hilo_device.cli.collector import kept_for_good


def test_garbage_is_collected_again_after_a_start_that_fails():
    with suppress(OSError), kept_for_good():
        assert not gc.isenabled()
        raise OSError
    frozen = gc.get_freeze_count()
    gc.unfreeze()
    assert gc.isenabled()
    assert frozen
