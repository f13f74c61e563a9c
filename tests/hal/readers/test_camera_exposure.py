import numpy as np
import pytest

from hilo_device.hal.readers.camera import Exposure
from hilo_device.vision.detection import Detection
from hilo_device.vision.findings import Rejection

BURNT, GOOD, DIM = (255, Rejection.TOO_BRIGHT), (220, None), (60, None)


@pytest.mark.parametrize(
    ("seconds", "shares"),
    [
        ([(255, None), (255, Rejection.UNCLEAR), DIM], []),
        ([BURNT] * 6, [0.6, 0.36, 0.216]),
        ([BURNT, GOOD, DIM, DIM, BURNT], [0.6, 1, 0.6]),
        ([BURNT, DIM, BURNT, BURNT], [0.6, 1]),
    ],
    ids=["no need", "to its limit", "the room dims", "a webcam that goes too far"],
)
def test_exposure_follows_the_readings(seconds, shares, mocker):
    feed = mocker.Mock()
    exposure = Exposure(feed)
    for now, (level, doubt) in enumerate(seconds):
        exposure.adjust(np.full((48, 64, 3), level, np.uint8), Detection((), doubt), now)
    assert [call.args[0] for call in feed.expose.call_args_list] == pytest.approx(shares)


def test_one_reading_makes_one_change(mocker):
    exposure, seen = Exposure(mocker.Mock()), Detection((), Rejection.GLARE)
    picture = np.full((48, 64, 3), 255, np.uint8)
    assert [exposure.adjust(picture, seen, now) for now in range(3)] == [True, False, False]
