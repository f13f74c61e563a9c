from dataclasses import replace

import pygame
import pytest
from PIL import Image

from hilo_device.settings.model import BASIC
from hilo_device.sim import window_scene
from hilo_device.sim.window import Window, has_screen, run_window
from hilo_device.sim.window_scene import BUTTON_ROW, DISPLAY, PLACES, TABS, TV
from tests.sim.bare_table import BareTable
from tests.support.panels import block, noise
from tests.support.pictures import assert_picture


@pytest.fixture
def sim():
    return BareTable()


@pytest.fixture
def speaker(mocker):
    return mocker.Mock()


@pytest.fixture
def window(sim, speaker):
    pygame.display.init()
    yield Window(sim, speaker)
    pygame.display.quit()


def key(code, *kinds, text=""):
    for kind in kinds or (pygame.KEYDOWN, pygame.KEYUP):
        pygame.event.post(pygame.Event(kind, key=code, unicode=text, mod=0))


def click(point, *kinds):
    for kind in kinds or (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        pygame.event.post(pygame.Event(kind, button=1, pos=point))


def test_the_dummy_driver_is_no_screen(mocker, monkeypatch):
    monkeypatch.setenv("DISPLAY", "unused")
    assert not has_screen()
    mocker.patch("pygame.display.get_driver", return_value="x11")
    assert has_screen()
    pygame.display.quit()
    mocker.patch("pygame.display.init", side_effect=pygame.error)
    assert not has_screen()


def test_instant_keys_and_clicks_are_each_a_press_in_order(sim, window):
    key(pygame.K_LEFT)
    key(pygame.K_LEFT)
    click((PLACES["back"][0], BUTTON_ROW))
    key(pygame.K_RETURN)
    sim.run(window.step, 0.3)
    pressed = ("lower", "lower", "back", "guess")
    assert sim.gestures == [f"{kind} {name}" for name in pressed for kind in ("press", "release")]


def test_a_button_is_held_until_its_last_holder_lets_go(sim, window):
    key(pygame.K_SPACE, pygame.KEYDOWN)
    click((PLACES["guess"][0], BUTTON_ROW))
    sim.run(window.step, 0.6)
    assert sim.gestures == ["press guess", "hold guess"]
    assert window.shown.down == {"guess"}


def test_leaving_the_window_ends_a_peek(sim, window):
    key(pygame.K_p, pygame.KEYDOWN)
    pygame.event.post(pygame.Event(pygame.WINDOWFOCUSLOST))
    sim.run(window.step)
    assert sim.gestures == ["press peek", "release peek"]


def test_dice_are_thrown_by_key_by_click_or_by_their_faces(sim, window):
    key(pygame.K_t)
    click(window_scene.scene_of(sim.device, sim.settings).tray.center)
    for text in "172":
        key(ord(text), text=text)
    window.step(0)
    assert window.shown.dice == (2, 0, 0)
    for text in "45":
        key(ord(text), text=text)
    window.step(0)
    assert sim.throws == [(None, None), (None, None), ((2, 4), 5)]
    assert window.shown.dice == (2, 4, 5)


def test_it_draws_only_when_something_changed(sim, window, mocker):
    window.step(0)
    flip = mocker.spy(pygame.display, "flip")
    sim.run(window.step)
    flip.assert_not_called()
    sim.device.parts.display.show(block(0, 0, 8, 8))
    sim.run(window.step)
    flip.assert_called_once()
    assert pygame.display.get_surface().get_at(DISPLAY.move(11, 11).topleft).r > 200


def test_the_tv_view_shows_the_board_and_keeps_the_buttons(sim, window):
    click(TABS[True].center)
    click((PLACES["higher"][0], BUTTON_ROW))
    sim.run(window.step)
    felt = pygame.display.get_surface().get_at((TV.left + 100, TV.centery))
    assert felt.g > 2 * felt.r
    assert sim.gestures == ["press higher", "release higher"]
    key(pygame.K_TAB)
    window.step(1)
    assert not window.shown.tv


def test_cues_reach_the_speaker(sim, window, speaker):
    sim.cues.put(("hit", 0.7))
    window.step(0)
    speaker.play.assert_called_once_with("hit", 0.7)


def test_it_ends_when_the_user_quits_or_the_table_stops(sim, window):
    key(pygame.K_q)
    assert not window.step(0)
    pygame.event.post(pygame.Event(pygame.QUIT))
    assert not window.step(0)
    sim.running = False
    run_window(sim)
    assert not pygame.display.get_init()


def test_the_basic_build_has_no_pod_or_peek_to_click():
    scene = window_scene.scene_of(BareTable(BASIC).device, BASIC)
    assert scene.pod is None
    assert scene.button_at((PLACES["peek"][0], BUTTON_ROW)) is None


def test_the_console_is_drawn_without_a_screen(sim):
    sim.device.parts.display.show(block(10, 10, 30, 40))
    sim.device.parts.pod.show(block(0, 0, 1, 1, on=noise(1).crop((0, -56, 128, 8))))
    sim.device.parts.lamps.light({"guess", "higher"})
    scene = replace(window_scene.scene_of(sim.device, sim.settings), down=frozenset({"guess"}))
    surface = window_scene.draw(scene)
    picture = Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))
    assert_picture(picture.reduce(4), "simulator/console", tolerance=0.5)
