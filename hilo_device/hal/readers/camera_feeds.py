"""Where frames come from: a webcam, a Pi camera through `rpicam-vid`, or a film."""

import os
import select
import subprocess
import sys
import time
from pathlib import Path
from typing import Protocol

import cv2
import numpy as np

from hilo_device.hal.faults import Fault, NoCameraError
from hilo_device.vision.crops import Picture

WIDTH, HEIGHT, RATE = 640, 480, 15
# USB cameras only: a Pi's own video codecs are /dev/video* too, and give no pictures.
WEBCAMS = Path("/dev/v4l/by-id")
SILENCE = 5.0  # seconds without a frame before a Pi camera counts as gone
BACKLOG = 6  # frames that rpicam-vid holds for a slow reader
V4L2_MANUAL, V4L2_AUTOMATIC = 1, 3  # of V4L2_CID_EXPOSURE_AUTO; webcams' automatic mode is 3
RPICAM = (
    *("rpicam-vid", "--timeout", "0", "--nopreview", "--flush", "--output", "-"),
    *("--codec", "yuv420", "--framerate", str(RATE)),
    *("--ev", "-0.5"),  # underexpose a little, or white dice on a dark cloth lose their detail
    # Capture at twice the size needed, because at 640x480 some sensors crop their view.
    *("--width", str(WIDTH * 2), "--height", str(HEIGHT * 2)),
)


class Feed(Protocol):
    warm_up: int  # frames to drop while the camera finds its exposure

    def read(self) -> Picture:
        """Wait for the next frame, or raise NoCameraError."""

    def expose(self, share: float) -> None:
        """Scale the camera's own exposure by this share, if it can. 1 makes it automatic."""

    def close(self) -> None: ...


def open_feed(source: str) -> Feed:
    """`source` is "auto", "pi", a device's number, or the path of a device or a film."""
    # Keep each failed try out of the log. OpenCV 5 moved this function.
    getattr(cv2.utils, "logging", cv2).setLogLevel(0)
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "0")
    if source == "pi":
        return PiCamera()
    linux = sys.platform == "linux"
    if source == "auto" and linux:
        return Webcam(str(min(WEBCAMS.glob("*-video-index0"), default=WEBCAMS / "none")))
    if source == "auto" or source.isdecimal():
        number = 0 if source == "auto" else int(source)
        return Webcam(f"/dev/video{number}" if linux else number)
    return Film(Path(source)) if Path(source).is_file() else Webcam(source)


def _unplugged() -> NoCameraError:
    advice = 'Plug in a USB webcam, or set camera = "pi" under [reader] for a Pi camera.'
    return NoCameraError(Fault.UNPLUGGED, advice)


class Webcam:
    warm_up = RATE

    def __init__(self, device: str | int) -> None:
        backend = cv2.CAP_ANY
        if isinstance(device, str):
            # OpenCV would also open a URL given here, so check that this is a device.
            if not Path(device).is_char_device():
                raise _unplugged()
            if not os.access(device, os.R_OK | os.W_OK):
                raise NoCameraError(Fault.NO_PERMISSION, "Add this user to the group named video.")
            backend = cv2.CAP_V4L2
        self._capture = cv2.VideoCapture(device, backend)
        if not self._capture.isOpened():
            advice = "Stop any other program that uses the camera, the table included."
            raise NoCameraError(Fault.CAMERA_BUSY, advice)
        # Uncompressed: JPEG smears the colour of small pips. A camera without it keeps its own.
        self._capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"YUYV"))
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, WIDTH)
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, HEIGHT)
        self._capture.set(cv2.CAP_PROP_FPS, RATE)
        # Keep the buffer short. Frames queue up while dice are being read, and an old frame must
        # not count for a round that was locked after it.
        self._capture.set(cv2.CAP_PROP_BUFFERSIZE, 2)
        # Exposure is set only through V4L2, as other backends use other units.
        self._v4l2 = backend == cv2.CAP_V4L2
        self._own_exposure = 0.0  # the camera's automatic exposure, saved while we override it
        # Restore automatic exposure, as a camera keeps its last setting after a crash.
        self.expose(1)

    def read(self) -> Picture:
        ok, frame = self._capture.read()
        if not ok:
            raise _unplugged()
        return frame

    def expose(self, share: float) -> None:
        if not self._v4l2:
            return
        if share == 1:
            self._own_exposure = 0
            self._capture.set(cv2.CAP_PROP_AUTO_EXPOSURE, V4L2_AUTOMATIC)
            return
        self._own_exposure = self._own_exposure or self._capture.get(cv2.CAP_PROP_EXPOSURE)
        if self._own_exposure > 0 and self._capture.set(cv2.CAP_PROP_AUTO_EXPOSURE, V4L2_MANUAL):
            self._capture.set(cv2.CAP_PROP_EXPOSURE, max(1, round(self._own_exposure * share)))

    def close(self) -> None:
        self.expose(1)
        self._capture.release()


class PiCamera:
    """A Pi camera, read through `rpicam-vid`.

    OpenCV cannot open one itself, and picamera2 does not install into a virtualenv.
    """

    warm_up = RATE

    def __init__(self) -> None:
        try:
            self._program = subprocess.Popen(
                RPICAM,
                bufsize=0,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
        except OSError:
            advice = "A Pi camera needs Raspberry Pi OS: sudo apt install rpicam-apps-lite"
            raise NoCameraError(Fault.NO_RPICAM, advice) from None

        assert self._program.stdout
        self._pipe = self._program.stdout

    def read(self) -> Picture:
        frame = self._next()
        for _ in range(BACKLOG):  # skip what piled up while dice were read
            if self._waiting(0):
                frame = self._next()
        # YUV 4:2:0: brightness, then two colour planes at half size. Values run from 0 to 255.
        planes = np.frombuffer(frame, np.uint8).reshape(6, HEIGHT, WIDTH)
        light = planes[:4].reshape(HEIGHT * 2, WIDTH * 2)
        halved = cv2.resize(light, (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA)
        return cv2.cvtColor(cv2.merge([halved, planes[5], planes[4]]), cv2.COLOR_YCrCb2BGR)

    def expose(self, share: float) -> None:
        """Does nothing: rpicam-vid's exposure cannot be changed while it runs."""

    def _waiting(self, seconds: float) -> bool:
        return bool(select.select([self._pipe], [], [], seconds)[0])

    def _next(self) -> bytearray:
        frame, size = bytearray(), WIDTH * HEIGHT * 6
        while len(frame) < size:
            more = self._pipe.read(size - len(frame)) if self._waiting(SILENCE) else b""
            if not more:
                advice = "Switch off and reseat the ribbon cable. Try: rpicam-hello --list-cameras"
                raise NoCameraError(Fault.NO_PI_CAMERA, advice)
            frame += more
        return frame

    def close(self) -> None:
        with self._program:
            self._program.kill()


class Film:
    """A video file, played at its own speed, for trying the reader without a camera."""

    warm_up = 0

    def __init__(self, path: Path) -> None:
        self._capture = cv2.VideoCapture(str(path.absolute()))
        if not self._capture.isOpened():
            raise NoCameraError(Fault.NOT_A_VIDEO, f"{path} is neither a camera nor a video file.")
        self._pause = 1 / max(1, self._capture.get(cv2.CAP_PROP_FPS) or RATE)

    def read(self) -> Picture:
        time.sleep(self._pause)
        ok, frame = self._capture.read()
        if not ok:
            raise NoCameraError(Fault.VIDEO_ENDED, "Use a longer film.")
        return frame

    def expose(self, share: float) -> None:
        """A film's exposure is fixed."""

    def close(self) -> None:
        self._capture.release()
