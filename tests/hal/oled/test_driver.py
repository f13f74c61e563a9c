import atexit
from functools import cache

import luma.oled.device
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hilo_device.hal.faults import Fault
from hilo_device.hal.oled.driver import Oled
from hilo_device.hal.oled.model import OledModel
from tests.conftest import SOAK
from tests.support.panels import CONTROLLERS, Rig, block, noise, same

pytestmark = pytest.mark.filterwarnings("ignore:.*getdata:DeprecationWarning")
each_controller = pytest.mark.parametrize("name", CONTROLLERS)


@cache
def stock(name, rotate):
    """Stock luma, and the model that it writes to."""
    model = OledModel(name)
    device = getattr(luma.oled.device, name)(model, rotate=rotate // 90)
    device.persist = True
    return device, model


@each_controller
@pytest.mark.parametrize("rotate", [0, 180])
def test_the_model_shows_what_stock_luma_is_given(name, rotate):
    device, model = stock(name, rotate)
    device.display(noise(1))
    assert same(model.picture(), noise(1).rotate(rotate))


boxes = st.tuples(st.integers(0, 127), st.integers(0, 63), st.integers(1, 40), st.integers(1, 30))
steps = st.one_of(
    st.tuples(st.just("draw"), st.lists(boxes, min_size=1, max_size=4)),
    st.tuples(st.just("noise"), st.integers(0, 9)),
    st.tuples(st.just("cut"), st.integers(0, 40) | st.integers(0, 1100)),
    st.tuples(st.just("wait"), st.sampled_from([1, 20.2])),
    st.tuples(st.sampled_from(["blank", "unplug", "plug"]), st.none()),
)


@pytest.mark.soak
@each_controller
@pytest.mark.parametrize("rotate", [0, 180])
@settings(max_examples=1000 if SOAK else 15)
@given(st.lists(steps, min_size=4, max_size=16))
def test_the_panel_ends_up_as_stock_luma_leaves_it(name, rotate, steps):
    rig, frame, lit = Rig(name, rotate), block(0, 0, 1, 1), False
    for step, value in steps:
        if step in ("draw", "noise", "blank"):
            frame = noise(value) if step == "noise" else frame
            for box in value if step == "draw" else ():
                frame = block(*box, on=frame)
            lit = step != "blank"
            rig.oled.show(frame if lit else None)
        elif step == "cut":
            rig.model.cut_after = value
        elif step == "wait":
            rig.wait(value)
        else:
            getattr(rig.model, step)()
        if all(step != "unplug" for step, _ in steps):  # a failed write is sent again at once
            assert rig.shows(frame) if lit else rig.dark
    rig.model.plug()
    rig.oled.show(frame)
    rig.wait(41)
    device, reference = stock(name, rotate)
    device.display(frame)
    assert same(rig.model.picture().rotate(rotate), reference.picture())
    windows = {0x21: None, 0x22: None}
    assert rig.model.registers | windows == reference.registers | windows
    assert rig.faults[-1:] in ([], [None])


@each_controller
def test_a_write_cut_at_any_byte_is_mended_without_a_fuss(name):
    for cut in range(45):
        for before in (None, block(0, 0, 8, 8)):
            rig, after = Rig(name), block(40, 13, 9, 9)
            rig.oled.show(before)
            rig.model.cut_after = cut
            rig.oled.show(after)
            assert rig.shows(after)
            assert rig.faults == []


@pytest.mark.parametrize(("name", "cost"), [("ssd1306", 106), ("sh1106", 124)])
def test_only_the_changed_window_is_sent(name, cost):
    rig = Rig(name)
    rig.oled.show(block(0, 0, 1, 1))
    assert rig.cost(block(0, 0, 1, 1)) == 0
    assert rig.cost(block(50, 16, 24, 32, on=block(0, 0, 1, 1))) == cost


def test_changes_far_apart_are_sent_apart_and_a_new_picture_as_one():
    rig = Rig()
    rig.oled.show(block(0, 0, 4, 8))
    assert rig.cost(block(124, 0, 4, 8)) == 2 * (10 + 4)
    assert rig.cost(noise(1)) == 1034


@each_controller
def test_a_loose_cable_is_reported_once_and_the_newest_picture_returns(name):
    rig = Rig(name)
    rig.oled.show(noise(1))
    rig.model.unplug()
    rig.oled.show(noise(2))
    rig.wait(5)
    rig.oled.show(noise(3))
    assert rig.faults == [Fault.UNPLUGGED]
    rig.model.plug()
    rig.wait(1)
    assert rig.shows(noise(3))
    assert rig.faults == [Fault.UNPLUGGED, None]


def test_a_cable_pulled_under_a_still_picture_is_noticed():
    rig = Rig()
    rig.oled.show(noise(1))
    rig.model.unplug()
    rig.wait(20)
    assert rig.faults == [Fault.UNPLUGGED]


@each_controller
def test_a_brown_out_is_mended_a_page_at_a_time_even_during_play(name):
    rig = Rig(name)
    rig.oled.show(noise(1))
    rig.model.reset()
    sent = []
    for second in range(21):
        rig.oled.show(frame := block(second, 0, 3, 3, on=noise(1)))
        sent += rig.wait(1)
    assert rig.shows(frame)
    assert len(sent) == 8
    assert max(sent) < 170


@each_controller
def test_the_refresh_never_shows(name):
    rig = Rig(name)
    rig.oled.show(noise(1))
    seen = set()
    rig.model.on_write = lambda: seen.add(rig.model.picture().tobytes())
    rig.wait(21)
    assert seen == {noise(1).tobytes()}


def test_a_blanked_panel_is_off_and_left_alone():
    rig = Rig()
    rig.oled.show(noise(1))
    rig.wait(20.1)
    rig.oled.show(None)
    assert not rig.model.on
    assert rig.oled.due is None
    assert rig.cost(None) == 0


@each_controller
def test_the_last_card_never_flashes_up_at_the_next_peek(name):
    rig = Rig(name)
    rig.oled.show(noise(1))
    rig.oled.show(None)
    seen = set()
    rig.model.on_write = lambda: seen.add(rig.model.picture().tobytes())
    rig.oled.show(noise(2))
    assert seen == {bytes(1024), noise(2).tobytes()}


def test_a_blanking_that_fails_is_tried_until_it_works():
    rig = Rig()
    rig.oled.show(noise(1))
    rig.model.plugged = False  # only the data wire: the card is still lit
    rig.oled.show(None)
    rig.model.plug()
    rig.wait(1)
    assert rig.dark
    assert rig.oled.due is None


def test_reconnecting_builds_nothing_for_luma_to_keep(mocker):
    rig = Rig()
    kept = mocker.spy(atexit, "register")
    for seed in range(3):
        rig.model.unplug()
        rig.oled.show(noise(seed))
        rig.model.plug()
        rig.wait(1)
    assert rig.faults == [Fault.UNPLUGGED, None] * 3
    kept.assert_not_called()


def test_an_sh1106_driven_as_an_ssd1306_shows_noise_below_the_top_strip():
    rig = Rig("sh1106")
    Oled(lambda: rig.model, "ssd1306", 0, rig.clock, print).show(block(0, 0, 1, 1))
    assert rig.model.picture().crop((0, 8, 128, 64)).histogram()[0] < 128 * 56 * 0.6
