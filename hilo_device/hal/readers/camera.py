"""Ordinary dice, read by a camera that looks down on a tray.

OpenCV takes seconds to load on a Pi, so it is imported in the reader's own thread.
"""

import logging
import threading
from contextlib import closing
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING

from hilo_device.errors import HiloError
from hilo_device.hal.events import Post, ReaderStatus, Thrown
from hilo_device.hal.faults import Fault, NoCameraError
from hilo_device.hal.image import cure
from hilo_device.hal.ports import Clock
from hilo_device.hal.readers.declaration import (
    CHECK_CABLE,
    ROLLING,
    Advice,
    Declaration,
    ReaderSettings,
    StatusLine,
    require,
)
from hilo_device.schema import Section, checks, setting
from hilo_device.vision.findings import Finding, LiveView, NotSaved, Rejection
from hilo_device.words import phrase, sentences

if TYPE_CHECKING:
    from hilo_device.hal.readers.camera_feeds import Feed
    from hilo_device.vision.crops import Picture
    from hilo_device.vision.detection import Detection, DiceDetector
    from hilo_device.vision.throws import Verdict

MOST_STEPS = 3
STEP = 0.6  # each step down multiplies the exposure by this
SETTLES = 0.5  # seconds that a change takes to show in the frames that are read
TOO_DIM = 110  # of 255; if the brightest areas are darker than this, raise the exposure a step


class Exposure:
    """Leaves exposure to the camera, and lowers it only when dice are too bright to read."""

    def __init__(self, feed: "Feed") -> None:
        self._feed = feed
        self._steps = 0  # how many steps the exposure is below the camera's own choice
        self._most_steps = MOST_STEPS
        self._changed_at = -inf
        self._just_lowered = False  # True until the effect of the last step down has been seen
        self._stale: Detection | None = None  # a reading from before the last change showed

    def adjust(self, picture: "Picture", seen: "Detection", now: float) -> bool:
        """Given a still frame and the latest reading. Returns whether the exposure has changed."""
        # Imported here because it loads OpenCV, which is slow.
        from hilo_device.vision import colours

        if now < self._changed_at + SETTLES:
            self._stale = seen
            return False
        step = 0
        if self._steps and max(colours.highlights(picture)) < TOO_DIM:
            step = -1
            # Some webcams misreport their exposure, so the step down may have been too large.
            if self._just_lowered:
                self._most_steps = self._steps - 1
        elif seen is not self._stale and seen.doubt in (Rejection.TOO_BRIGHT, Rejection.GLARE):
            step = int(self._steps < self._most_steps)
        self._just_lowered = step > 0
        if step:
            self._steps += step
            self._changed_at, self._stale = now, seen
            self._feed.expose(STEP**self._steps)
        return bool(step)


RETRY = 2.0  # seconds between tries at a missing camera
PACE = 0.06  # the least seconds between frames looked at: some webcams ignore the rate asked for
READ_AGAIN = 1.0  # the least seconds between readings of a scene at rest
MOST_KEPT = 500  # the most pictures of throws kept on disk; the oldest are deleted

log = logging.getLogger(__name__)


class CameraReader:
    """Runs from the moment it is made, and finds its camera again whenever it is plugged in."""

    def __init__(
        self, source: str, clock: Clock, post: Post, keep_pictures: Path | None = None
    ) -> None:
        self._source, self._clock, self._post = source, clock, post
        self._folder = keep_pictures
        self._status = StatusLine(post)
        self._warning: Fault | None = None
        self._ticket: int | None = None
        self._latest: tuple[Picture, Detection | None] | None = None  # only ever replaced whole
        self._read_again = False
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)
        self._thread.start()

    def arm(self, ticket: int | None) -> None:
        self._ticket = ticket

    def acknowledge(self, receipt: str) -> None:
        """Does nothing: a camera keeps no throws to resend."""

    def live_view(self) -> LiveView | None:
        """The latest frame with its dice marked, or None while there is no camera.

        Any thread may call this. It waits for nothing and runs no network.
        """
        self._read_again = True
        if (latest := self._latest) is None:
            return None
        from hilo_device.vision import aiming, pictures
        from hilo_device.vision.detection import Detection

        picture, seen = latest[0], latest[1] or Detection((), Rejection.RESTLESS)
        jpeg = pictures.jpeg(pictures.annotated(picture, seen))
        return LiveView(jpeg, tuple(aiming.findings(picture, seen)))

    def close(self) -> None:
        self._closing.set()
        # Do not wait longer: a failing camera can block a read for a long time.
        self._thread.join(1)

    def _run(self) -> None:
        try:
            from hilo_device.hal.readers import camera_feeds
            from hilo_device.vision.detection import DiceDetector
        except ImportError:
            self._status.show(ReaderStatus("missing", Fault.NO_OPENCV))
            return
        detector, failure = None, ""
        while not self._closing.is_set():
            try:
                with closing(camera_feeds.open_feed(self._source)) as feed:
                    detector = detector or DiceDetector()
                    self._watch(feed, detector)
            except NoCameraError as error:
                self._latest = None
                self._status.show(ReaderStatus("missing", error.fault))
            except Exception as error:  # no failure of a camera's driver may stop the game
                self._latest = None
                if failure != repr(error):
                    log.exception("The camera reader failed")
                failure = repr(error)
                self._status.show(ReaderStatus("missing", Fault.CAMERA_ERROR))
            self._closing.wait(RETRY)

    def _watch(self, feed: "Feed", detector: "DiceDetector") -> None:

        from hilo_device.vision.throws import Watcher

        for _ in range(feed.warm_up):
            feed.read()
        watcher, exposure, due, read_at = Watcher(detector), Exposure(feed), 0.0, 0.0
        while not self._closing.is_set():
            # Read before the frame, so that an older frame never gets a newer ticket.
            ticket = self._ticket
            picture, now = feed.read(), self._clock.now()
            if now < due:
                continue
            due = now + PACE
            verdict = watcher.watch(picture, now, ticket)
            if self._read_again and now >= read_at:
                # Read a still scene again now and then: new focus or exposure changes the reading
                # without counting as movement.
                self._read_again, read_at = False, now + READ_AGAIN
                watcher.read_again()
            if watcher.seen and exposure.adjust(picture, watcher.seen, now):
                self._read_again, read_at = True, now + READ_AGAIN
            self._latest = picture, watcher.seen
            if verdict and verdict.outcome:
                self._report(verdict, picture)
            if watcher.rolling:
                self._status.show(ROLLING)
            # After a refused throw, leave its message on show.
            elif verdict and not isinstance(verdict.outcome, Rejection):
                warning = Rejection.DARK if watcher.dark else self._warning
                self._status.show(ReaderStatus("ready", warning))

    def _report(self, verdict: "Verdict", picture: "Picture") -> None:
        outcome = verdict.outcome
        if isinstance(outcome, Rejection):
            self._status.refuse(outcome)
            self._keep(picture, outcome.name.lower().replace("_", "-"))
        elif outcome:
            self._post(Thrown(outcome.white, outcome.red, verdict.ticket, confirm=True))
            self._keep(picture, "white-{}-{}-red-{}".format(*outcome.white, outcome.red))

    def _keep(self, picture: "Picture", title: str) -> None:
        from hilo_device.vision.pictures import save

        if self._folder is None:
            return
        try:
            # Files are ordered by a number and not by date, because a Pi's date can jump backwards.
            kept = sorted(self._folder.glob(f"throw-{'[0-9]' * 6}-*.jpg"))
            number = int(kept[-1].name.split("-")[1]) + 1 if kept else 1
            save(self._folder / f"throw-{number:06}-{title}.jpg", picture)
            for old in kept[: max(0, len(kept) + 1 - MOST_KEPT)]:
                old.unlink()
            self._warning = None
        except (HiloError, OSError) as error:
            log.warning("A picture was not kept: %s", error)
            self._warning = Fault.CANNOT_KEEP_PICTURES


def aim(source: str, save_to: Path | None = None) -> list[Finding]:
    """Look through the camera once, and say what would help it read. It must not be in use.

    `save_to` is a .jpg or .png file, for the view with what was seen drawn on it.
    Raises `NoCameraError` if there is nothing to look through.
    """
    try:
        from hilo_device.hal.readers import camera_feeds
        from hilo_device.vision import aiming, pictures
        from hilo_device.vision.detection import DiceDetector
    except ImportError:
        raise NoCameraError(Fault.NO_OPENCV, "Install Hi-Lo Table with its camera extra.") from None
    with closing(camera_feeds.open_feed(source)) as feed:
        for _ in range(feed.warm_up * 2 + 1):
            picture = feed.read()
    detection = DiceDetector().detect(picture)
    findings = aiming.findings(picture, detection)
    if save_to:
        try:
            pictures.save(save_to, pictures.annotated(picture, detection))
        except HiloError as error:
            findings.append(NotSaved(str(error)))
    return findings


def _open(settings: ReaderSettings, clock: Clock, post: Post) -> CameraReader:
    require("cv2", "camera", "the camera reader needs")
    folder = settings.of(CameraSettings).keep_pictures
    keep_in = Path(folder).expanduser() if folder else None
    return CameraReader(settings.of(CameraSettings).camera, clock, post, keep_in)


class CameraSettings(Section):
    camera: str = setting(
        "auto", checks.device(("auto", "pi")), '"auto", "pi", or a webcam\'s number or path.'
    )
    keep_pictures: str | None = setting(
        None, checks.text, 'A folder for the camera\'s pictures, or "none".', unset="none"
    )


READER = Declaration(
    open=_open,
    settings=CameraSettings,
    device_key="camera",
    inspect=lambda settings, picture: aim(settings.of(CameraSettings).camera, picture),
    advice=Advice(
        cannot_start=cure(phrase("Run: {command}", command="pip install 'hilo-table[camera]'")),
        missing=sentences(
            CHECK_CABLE, phrase("Check {setting} under [reader] in hilo.toml.", setting="camera")
        ),
        misread=cure(
            phrase("Light the tray evenly, and aim the camera: hilo doctor --picture view.jpg"),
            image=phrase("Light the tray evenly, and aim the camera on the owner's page."),
        ),
        by_fault={
            Fault.NO_PERMISSION: cure(
                phrase("Run: {command}, and log in again.", command="sudo usermod -aG video $USER")
            )
        },
    ),
)
