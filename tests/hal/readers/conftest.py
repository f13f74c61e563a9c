from contextlib import closing

import pytest

from tests.support.usb import Bus


@pytest.fixture
def bus(mocker):
    with closing(Bus(mocker)) as bus:
        yield bus
