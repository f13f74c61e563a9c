import os
import sys
from contextlib import closing
from queue import SimpleQueue

import cv2
import numpy as np
import pytest

from hilo_device.hal.clock import VirtualClock
from hilo_device.hal.events import ReaderStatus, Thrown
from hilo_device.hal.faults import Fault, NoCameraError
from hilo_device.hal.readers import camera, camera_feeds
from hilo_device.hal.readers.camera import CameraReader, aim
from hilo_device.hal.readers.camera_feeds import open_feed
from hilo_device.hal.readers.declaration import READY, ROLLING
from hilo_device.texts.camera import describe
from hilo_device.vision.findings import DiceSeen, NotSaved, Rejection
from tests.support.staging import FIRST, SECOND, burnt, detector, tray, waving, write_film

UNPLUGGED = ReaderStatus("missing", Fault.UNPLUGGED)


class Webcam:
    """Stands in for cv2.VideoCapture. None among its frames pulls the plug, and a function
    is called for its frame."""

    def __init__(self):
        self.clock, self.frames, self.events = VirtualClock(), SimpleQueue(), SimpleQueue()
        self.released, self.step = 0, 0.5
        self.settings = {cv2.CAP_PROP_EXPOSURE: 300}

    def isOpened(self):
        return True

    def set(self, setting, value):
        self.settings[setting] = value
        return True

    def get(self, setting):
        return self.settings[setting]

    def read(self):
        frame = self.frames.get(timeout=20)
        if isinstance(frame, Exception):
            raise frame
        if callable(frame):
            frame = frame()
        self.clock.time += self.step
        return frame is not None, frame

    def release(self):
        self.released += 1

    def show(self, frames, expecting):
        for frame in frames:
            self.frames.put(frame)
        assert [self.events.get(timeout=20) for _ in expecting] == expecting


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr("hilo_device.vision.detection.DiceDetector", detector)
    monkeypatch.setattr(camera, "RETRY", 0.01)
    monkeypatch.setattr(camera_feeds.Webcam, "warm_up", 0)


@pytest.fixture
def webcam(mocker):
    return mocker.patch("cv2.VideoCapture", return_value=Webcam()).return_value


@pytest.fixture
def start(webcam):
    readers = []

    def start(folder=None):
        readers.append(CameraReader(os.devnull, webcam.clock, webcam.events.put, folder))
        readers[0].arm(7)
        webcam.show([tray(FIRST)] * 2, [READY])
        return readers[0]

    yield start
    readers[0]._closing.set()
    webcam.frames.put(None)
    readers[0].close()
    readers[0]._thread.join()


def throw(dice=SECOND):
    return [*waving(), *[tray(dice)] * 5]


THROWN = Thrown((1, 6), 3, 7, sensed=True, confirm=True)


def test_a_throw_is_posted_and_no_picture_is_stored(webcam, start, mocker):
    save = mocker.patch("hilo_device.vision.pictures.save")
    start()
    webcam.show(throw(), [ROLLING, THROWN, READY])
    webcam.show(throw(FIRST[:2]), [ROLLING, ReaderStatus("refused", Rejection.TWO_DICE)])
    save.assert_not_called()


def test_the_live_view_marks_dice_at_rest_and_ends_with_the_camera(webcam, start):
    reader = start()
    view = reader.live_view()
    assert DiceSeen((("white", 2), ("red", 5), ("white", 4)), None) in view.findings
    shown = cv2.imdecode(np.frombuffer(view.jpeg, np.uint8), cv2.IMREAD_COLOR)
    changed = cv2.absdiff(shown, tray(FIRST)).max(axis=2) > 50
    assert changed[280:360, 290:370].any()
    assert not changed[400:].any()

    webcam.show(waving()[:1], [ROLLING])
    assert DiceSeen((), Rejection.RESTLESS) in reader.live_view().findings
    webcam.show([None], [UNPLUGGED])
    assert reader.live_view() is None


def test_burnt_out_dice_are_read_with_less_exposure_which_is_put_back(webcam, start):
    def exposed():
        return burnt(tray(SECOND), 3 * webcam.settings[cv2.CAP_PROP_EXPOSURE] / 300)

    start()
    assert webcam.settings[cv2.CAP_PROP_FOURCC] == cv2.VideoWriter.fourcc(*"YUYV")
    webcam.step = 0.15
    webcam.show([*waving(), *[exposed] * 16], [ROLLING, THROWN, READY])
    assert webcam.settings[cv2.CAP_PROP_AUTO_EXPOSURE] == camera_feeds.V4L2_MANUAL
    webcam.show([None], [UNPLUGGED])
    assert webcam.settings[cv2.CAP_PROP_AUTO_EXPOSURE] == camera_feeds.V4L2_AUTOMATIC


def test_dice_changed_while_it_was_unplugged_are_no_throw(webcam, start):
    start()
    webcam.show([None, *[tray(SECOND)] * 5, None], [UNPLUGGED, READY, UNPLUGGED])
    assert webcam.released == 2


def test_it_outlives_a_failing_driver(webcam, start):
    start()
    fault = ReaderStatus("missing", Fault.CAMERA_ERROR)
    webcam.show([cv2.error("select timed out"), tray(), tray()], [fault, READY])


def test_kept_pictures_are_limited_and_others_are_left_alone(webcam, start, tmp_path, monkeypatch):
    monkeypatch.setattr(camera, "MOST_KEPT", 2)
    for name in ("throw-000008-a.jpg", "throw-000009-b.jpg", "throw-party.jpg"):
        (tmp_path / name).touch()
    start(tmp_path)
    webcam.show(throw(), [ROLLING, THROWN, READY])
    assert sorted(path.name for path in tmp_path.iterdir()) == [
        "throw-000009-b.jpg",
        "throw-000010-white-1-6-red-3.jpg",
        "throw-party.jpg",
    ]


def test_a_folder_that_cannot_be_written_loses_no_throw(webcam, start, tmp_path):
    (tmp_path / "file").touch()
    start(tmp_path / "file" / "pictures")
    webcam.show(throw(), [ROLLING, THROWN, ReaderStatus("ready", Fault.CANNOT_KEEP_PICTURES)])


def test_a_rendered_film_is_read_from_end_to_end(tmp_path, mocker):
    write_film(tmp_path / "throw.avi", [tray(FIRST)] * 3 + throw() + [tray(SECOND)], rate=4)
    clock, events = VirtualClock(), SimpleQueue()
    time = mocker.patch.object(camera_feeds, "time")
    time.sleep = lambda seconds: setattr(clock, "time", clock.time + seconds)
    mocker.patch.object(camera, "RETRY", 60)
    with closing(CameraReader(str(tmp_path / "throw.avi"), clock, events.put, None)):
        assert [events.get(timeout=20) for _ in range(5)] == [
            READY,
            ROLLING,
            Thrown((1, 6), 3, None, confirm=True),
            READY,
            ReaderStatus("missing", Fault.VIDEO_ENDED),
        ]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lists its cameras by name")
def test_auto_takes_a_usb_cameras_pictures_and_not_its_metadata(webcam, tmp_path, monkeypatch):
    monkeypatch.setattr(camera_feeds, "WEBCAMS", tmp_path)
    with pytest.raises(NoCameraError, match=Fault.UNPLUGGED.name):
        open_feed("auto")
    for index in (0, 1):
        (tmp_path / f"usb-Cam-video-index{index}").symlink_to(os.devnull)
    open_feed("auto")
    cv2.VideoCapture.assert_called_once_with(f"{tmp_path}/usb-Cam-video-index0", cv2.CAP_V4L2)


def test_a_pi_camera_is_read_through_its_program(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(NoCameraError, match=Fault.NO_RPICAM.name):
        open_feed("pi")
    light, red, blue = cv2.split(cv2.cvtColor(tray(FIRST), cv2.COLOR_BGR2YCrCb))
    planes = light.repeat(2, 0).repeat(2, 1), blue, red
    (tmp_path / "frame").write_bytes(b"".join(plane.tobytes() for plane in planes))
    program = tmp_path / "rpicam-vid"
    program.write_text(f"#!/bin/sh\n/bin/cat '{tmp_path}/frame'\nexec /bin/sleep 60\n")
    program.chmod(0o755)
    with closing(open_feed("pi")) as feed:
        assert np.abs(feed.read().astype(int) - tray(FIRST)).max() <= 2
        monkeypatch.setattr(camera_feeds, "SILENCE", 0.01)
        with pytest.raises(NoCameraError, match=Fault.NO_PI_CAMERA.name):
            feed.read()


def test_aiming_reports_the_view_and_saves_it(webcam, tmp_path):
    webcam.frames.put(tray(FIRST))
    findings = {
        found.topic: found for found in map(describe, aim(os.devnull, tmp_path / "view.jpg"))
    }
    assert all(found.ok for found in findings.values())
    assert findings["Dice"].seen == "white 2, red 5, white 4"
    assert cv2.imread(str(tmp_path / "view.jpg")).shape == (480, 640, 3)


def test_a_view_that_cannot_be_saved_loses_no_finding(webcam, tmp_path):
    webcam.frames.put(tray(FIRST))
    (tmp_path / "file").touch()
    *others, last = aim(os.devnull, tmp_path / "file" / "view.jpg")
    assert isinstance(last, NotSaved)
    assert DiceSeen in map(type, others)


def test_aiming_a_missing_camera_gives_advice(tmp_path):
    with pytest.raises(NoCameraError) as missing:
        aim(str(tmp_path / "video0"))
    assert missing.value.fault is Fault.UNPLUGGED
    assert "webcam" in missing.value.advice
