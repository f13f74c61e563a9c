"""The real speaker code, on SDL's dummy sound card."""

import cmath
import math
import os
import threading
from functools import cache
from typing import get_args

import pygame
import pytest

from hilo_device.errors import HiloError
from hilo_device.hal import speaker
from hilo_device.hal.events import PartStatus
from hilo_device.hal.faults import Fault, Part
from hilo_device.hal.ports import TUNES, Cue
from hilo_device.hal.sound_cards import best_card
from tests.hal.test_hdmi import until

samples = cache(speaker.samples)


@pytest.fixture
def heard(mocker, tmp_path):
    """The samples and volume of each sound that reaches the mixer."""
    sounds = []

    class Sound(pygame.mixer.Sound):
        def play(self):
            sounds.append((self.get_raw(), self.get_volume()))
            return super().play()

    mocker.patch.dict("os.environ", SDL_AUDIODRIVER="dummy")
    mocker.patch.object(pygame.mixer, "Sound", Sound)
    mocker.patch.object(speaker, "samples", samples)
    mocker.patch.object(speaker, "LATE", 60)
    mocker.patch.object(speaker, "CARDS", tmp_path)
    return sounds


@pytest.fixture
def start(heard):
    events, started = [], []

    def make():
        started.append(speaker.Speaker(events.append))
        return started[-1], events

    yield make
    for each in started:
        each.close()
    assert not pygame.mixer.get_init()


@pytest.mark.parametrize("cue", get_args(Cue))
def test_each_cue_is_short_loud_enough_and_free_of_clicks(cue):
    wave = samples(cue)
    assert len(wave) < speaker.RATE
    assert 20_000 < max(map(abs, wave)) < 32_767
    assert max(map(abs, [*wave[:2], *wave[-50:]])) < 300


def test_a_note_sounds_an_octave_below_the_buzzer():
    pitch, seconds = TUNES["error"][0]
    note = samples("error")[: int(seconds * speaker.RATE)]

    def strength(hertz):
        step = math.tau * hertz / speaker.RATE
        return abs(sum(cmath.rect(level, step * tick) for tick, level in enumerate(note)))

    assert max((pitch / 4, pitch * 0.45, pitch / 2, pitch * 0.55, pitch), key=strength) == pitch / 2


def test_cues_play_at_their_volume_and_sigterm_is_left_alone(start, heard):
    os.environ.pop("SDL_NO_SIGNAL_HANDLERS", None)
    sounder, events = start()
    sounder.play("hit", 0.5)
    sounder.play("miss", 0.01)
    until(lambda: len(heard) == 2)
    assert heard == [(samples("hit").tobytes(), 0.25), (samples("miss").tobytes(), 1 / 128)]
    assert events == []
    assert os.environ["SDL_NO_SIGNAL_HANDLERS"] == "1"


def test_no_sound_card_is_reported_once_and_one_plugged_in_is_found(start, heard, mocker):
    os.environ["SDL_AUDIODRIVER"] = "none-such"
    mocker.patch.object(speaker, "RETRY_AFTER", 0)
    tries, real = [], pygame.mixer.init

    def init(*args, **kwargs):
        try:
            real(*args, **kwargs)
        finally:
            tries.append("ended")

    mocker.patch.object(pygame.mixer, "init", init)
    sounder, events = start()
    sounder.play("hit", 1)
    until(lambda: len(tries) == 2)
    assert (events, heard) == ([PartStatus(Part.SPEAKER, Fault.NO_SOUND_CARD)], [])
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    sounder.play("win", 1)
    until(lambda: len(events) == 2)
    assert (events[1], len(heard)) == (PartStatus(Part.SPEAKER, None), 1)


def test_a_missing_card_is_not_tried_at_every_cue(start, mocker):
    os.environ["SDL_AUDIODRIVER"] = "none-such"
    mocker.patch.object(speaker, "RETRY_AFTER", 600)
    tries = mocker.spy(pygame.mixer, "init")
    sounder, events = start()
    until(lambda: events)
    sounder.play("hit", 1)
    sounder.close()
    assert tries.call_count == 1


def test_a_card_pulled_out_in_play_is_reported_and_heard_again_once_back(start, heard, tmp_path):
    """SDL plays on into a card that has gone, without a word."""
    sounder, events = start()
    sounder.play("hit", 1)
    until(lambda: heard)
    for plugging, driver in enumerate(["none-such", "dummy"], 1):
        os.environ["SDL_AUDIODRIVER"] = driver
        os.utime(tmp_path, (plugging, plugging))
        sounder.play("win", 1)
        until(lambda count=plugging: len(events) == count)
    assert events == [PartStatus(Part.SPEAKER, Fault.NO_SOUND_CARD), PartStatus(Part.SPEAKER, None)]
    assert len(heard) == 2


def test_a_card_that_hangs_holds_nobody_up_and_its_cues_are_dropped(start, heard, mocker):
    opened, real = threading.Event(), pygame.mixer.init
    mocker.patch.object(pygame.mixer, "init", lambda *a, **k: opened.wait() and real(*a, **k))
    clock = mocker.patch.object(speaker, "time")
    clock.monotonic.return_value = 0
    sounder, _ = start()
    sounder.play("hit", 1)
    clock.monotonic.return_value = 61
    opened.set()
    sounder.play("win", 1)
    until(lambda: heard)
    assert heard == [(samples("win").tobytes(), 1)]


def test_a_quiet_table_shuts_the_mixer_until_the_next_cue(start, heard, mocker):
    mocker.patch.object(speaker, "REST_AFTER", 0.01)
    shut = mocker.spy(pygame.mixer, "quit")
    sounder, _ = start()
    until(lambda: shut.call_count)
    sounder.play("turn", 1)
    until(lambda: heard)


def test_the_doctor_can_ask_whether_a_card_opens(heard):
    assert speaker.sound_card() == "dummy"
    assert not pygame.mixer.get_init()
    os.environ["SDL_AUDIODRIVER"] = "none-such"
    with pytest.raises(HiloError, match=r"no sound card opens.*none-such"):
        speaker.sound_card()


def pi(root, model, cards, tv_on=None):
    """The kernel's files on a Pi."""
    files = {"sys/firmware/devicetree/base/model": f"Raspberry Pi {model}\0"}
    for number, card in enumerate(cards):
        files |= {f"proc/asound/card{number}/{name}": f"{card}\n" for name in ("id", "pcm0p/info")}
    for socket in (1, 2):
        state = "connected" if socket == tv_on else "disconnected"
        files[f"sys/class/drm/card0-HDMI-A-{socket}/status"] = f"{state}\n"
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return root


@pytest.mark.parametrize(
    ("model", "cards", "tv_on", "chosen"),
    [
        ("Zero 2 W", ["Headphones", "vc4hdmi"], 1, "vc4hdmi"),
        ("3 Model B", ["vc4hdmi", "Headphones"], None, "Headphones"),
        ("4 Model B", ["Headphones", "vc4hdmi0", "vc4hdmi1"], 2, "vc4hdmi1"),
        ("4 Model B", ["Headphones", "vc4hdmi0", "Device"], 1, "Device"),
        ("400", ["Headphones", "vc4hdmi0"], None, None),
    ],
)
def test_the_image_plays_on_a_card_that_can_be_heard(tmp_path, model, cards, tv_on, chosen):
    assert best_card(pi(tmp_path, model, cards, tv_on)) == chosen


def test_a_zero_with_no_speaker_says_so_and_plays_once_it_has_one(start, heard, mocker, tmp_path):
    os.environ["HILO_IMAGE"] = "1"
    root = pi(tmp_path / "pi", "Zero 2 W", ["Headphones", "vc4hdmi"])
    mocker.patch.object(speaker, "best_card", side_effect=lambda: best_card(root))
    sounder, events = start()
    until(lambda: events)
    assert events == [PartStatus(Part.SPEAKER, Fault.NO_SOUND_CARD)]
    pi(root, "Zero 2 W", ["Headphones", "vc4hdmi", "Device"])
    os.utime(tmp_path, (1, 1))
    sounder.play("win", 1)
    until(lambda: len(events) == 2)
    assert (events[1].fault, len(heard), os.environ["ALSA_CARD"]) == (None, 1, "Device")
