import cv2
import pytest

from hilo_device.texts.camera import describe
from hilo_device.vision.aiming import findings
from tests.support.staging import FIRST, detector, dimmed, tray


def with_reflection():
    return cv2.circle(tray(FIRST).copy(), (120, 380), 50, (255, 255, 255), cv2.FILLED)


@pytest.mark.parametrize(
    ("picture", "faults"),
    [
        (lambda: tray(FIRST), {}),
        (lambda: dimmed(tray(FIRST), 0.3), {"Light": "Light the tray"}),
        (with_reflection, {"Glare": "Move the lamp"}),
        (lambda: cv2.GaussianBlur(tray(FIRST), (0, 0), 2.5), {"Focus": "Turn the lens"}),
        (lambda: tray(FIRST, 18), {"Size": "Lower the camera"}),
        (tray, {"Dice": "Put the three dice"}),
    ],
)
def test_each_fault_gets_its_own_advice(picture, faults):
    view = picture()
    advice = {
        each.topic: each.advice
        for each in map(describe, findings(view, detector().detect(view)))
        if not each.ok
    }
    assert advice.keys() == faults.keys()
    assert all(advice[topic].startswith(start) for topic, start in faults.items())
