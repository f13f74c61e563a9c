from hilo_device.texts.camera import refusal_line
from hilo_device.vision.findings import Rejection


def test_every_refusal_has_words_of_its_own_that_fit_the_display():
    lines = {refusal_line(refusal) for refusal in Rejection}
    assert len(lines) == len(Rejection)
    assert max(map(len, lines)) <= 24
