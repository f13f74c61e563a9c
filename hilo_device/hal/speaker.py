"""A speaker on pygame's mixer. It plays the buzzer's tunes, in the voice of a small chime."""

import contextlib
import logging
import math
import os
import queue
import threading
import time
from array import array
from pathlib import Path
from typing import TYPE_CHECKING

from hilo_device.errors import HiloError
from hilo_device.hal.events import FaultReporter, Post
from hilo_device.hal.faults import Fault, Part
from hilo_device.hal.image import on_image
from hilo_device.hal.ports import TUNES, Cue
from hilo_device.hal.sound_cards import best_card

if TYPE_CHECKING:
    from pygame.mixer import Sound

CARDS = Path("/dev/snd")
RATE = 22_050  # the highest overtone is under 6 kHz
LATE = 0.3  # seconds after which a cue is dropped
REST_AFTER = 120.0  # seconds of quiet before the mixer is closed, as it uses CPU even when silent
RETRY_AFTER = 30.0  # seconds; retries are rare because ALSA logs eight lines at each failure
RING = 0.22  # seconds that a note goes on sounding after the next begins

log = logging.getLogger(__name__)


def samples(cue: Cue) -> "array[int]":
    """The cue as 16-bit mono. It is an octave below the buzzer, which has to be shrill."""
    notes = TUNES[cue]
    wave = [0.0] * (round(RATE * (sum(seconds for _, seconds in notes) + RING)) + len(notes))
    start = 0
    for pitch, seconds in notes:
        length, step = round(RATE * (seconds + RING)), math.tau * pitch / 2 / RATE
        for tick in range(length if pitch else 0):
            fade, phase = (1 - tick / length) ** 3, step * tick
            overtones = 0.35 * math.sin(2 * phase) + 0.2 * fade * math.sin(4 * phase)
            # Fade each note in over 3 ms (66 samples), as a sudden start would click.
            wave[start + tick] += min(1, tick / 66) * fade * (math.sin(phase) + fade * overtones)
        start += round(RATE * seconds)
    gain = 26_000 / max(map(abs, wave))
    return array("h", (round(level * gain) for level in wave))


def sound_card() -> str:
    """Open the sound card and name SDL's driver for it, such as "alsa". Or raise `HiloError`."""
    driver = _open_mixer()
    _shut_mixer()
    return driver


def _open_mixer() -> str:
    # Otherwise SDL swallows SIGTERM, and stopping the service hangs.
    os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    if on_image():
        if (card := best_card()) is None:
            raise HiloError("no speaker or TV is plugged in")
        os.environ["ALSA_CARD"] = card
    try:
        from pygame import mixer

        # With no changes allowed, SDL converts our samples to whatever the card takes.
        mixer.init(RATE, size=-16, channels=1, buffer=512, allowedchanges=0)
        return mixer.get_driver()
    except (ImportError, RuntimeError, AttributeError) as error:  # pygame.error is a RuntimeError
        raise HiloError(f"no sound card opens: {error}") from None


def _shut_mixer() -> None:
    with contextlib.suppress(ImportError, RuntimeError):
        from pygame import mixer

        mixer.quit()


def _last_plugging() -> int:
    """Changes whenever a sound card comes or goes."""
    try:
        return CARDS.stat().st_mtime_ns
    except OSError:
        return 0


class Speaker:
    """Plays cues. With no sound card it reports that once, and tries again at a later cue."""

    def __init__(self, post: Post) -> None:
        self._cues: queue.SimpleQueue[tuple[Cue, float, float] | None] = queue.SimpleQueue()
        self._samples: dict[Cue, array[int]] = {}
        self._sounds: dict[Cue, Sound] = {}  # empty while the mixer is shut
        self._faults = FaultReporter(Part.SPEAKER, post)
        self._retry_at = 0.0
        self._plugging = _last_plugging()
        self._thread = threading.Thread(target=self._run, name="speaker", daemon=True)
        self._thread.start()

    def play(self, cue: Cue, volume: float) -> None:
        self._cues.put((cue, volume, time.monotonic()))

    def close(self) -> None:
        self._cues.put(None)
        self._thread.join(timeout=2)

    def _run(self) -> None:
        self._samples = {cue: samples(cue) for cue in TUNES}
        self._sound(None)
        while True:
            try:
                wanted = self._cues.get(timeout=REST_AFTER if self._sounds else None)
            except queue.Empty:
                self._shut()
                continue
            if wanted is None:
                return self._shut()
            if (plugging := _last_plugging()) != self._plugging:
                # A sound card was plugged in or removed. SDL does not notice that, so reopen the
                # mixer.
                self._plugging, self._retry_at = plugging, 0.0
                self._shut()
            if self._retry_at <= time.monotonic() <= wanted[2] + LATE:
                self._sound(wanted)

    def _sound(self, wanted: tuple[Cue, float, float] | None) -> None:
        """Open the mixer if need be, and play what is wanted if there is still time."""
        try:
            if not self._sounds:
                _open_mixer()
                from pygame.mixer import Sound

                self._sounds = {cue: Sound(buffer=data) for cue, data in self._samples.items()}
            if wanted and time.monotonic() - wanted[2] <= LATE:
                cue, volume, _ = wanted
                # Squaring makes half volume sound half as loud. Below 1/128 the mixer is silent.
                self._sounds[cue].set_volume(max(volume**2, 1 / 128))
                self._sounds[cue].play()
        except (HiloError, RuntimeError) as error:
            self._shut()
            self._retry_at = time.monotonic() + RETRY_AFTER
            if not self._faults.fault:
                log.warning("Speaker: %s", error)
            self._faults.report(Fault.NO_SOUND_CARD)
        else:
            self._faults.report(None)

    def _shut(self) -> None:
        self._sounds = {}
        _shut_mixer()


class MockSpeaker:
    """Queues each cue with its volume, for a test to read or the simulator's window to play."""

    def __init__(self) -> None:
        self.cues: queue.SimpleQueue[tuple[Cue, float]] = queue.SimpleQueue()

    def play(self, cue: Cue, volume: float) -> None:
        self.cues.put((cue, volume))

    def close(self) -> None:
        """There is no sound card to let go of."""
