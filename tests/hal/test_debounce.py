import pytest
from hypothesis import given
from hypothesis import strategies as st

from hilo_device.hal.controls import Debouncer
from hilo_device.hal.events import BUTTONS, Edge, Gesture, PartStatus
from hilo_device.hal.faults import Fault, Part


def edges(*milliseconds, button="guess"):
    """Down, up, down and so on."""
    return [Edge(button, turn % 2 == 0, at / 1000) for turn, at in enumerate(milliseconds)]


def run(edges, until=1.0, debouncer=None):
    """As a loop that is never late would."""
    debouncer, outcomes = debouncer or Debouncer(), []
    for edge in [*sorted(edges, key=lambda edge: edge.at), None]:
        while (due := debouncer.due) is not None and due <= (edge.at if edge else until):
            outcomes += debouncer.advance(due)
        if edge:
            outcomes += debouncer.feed(edge)
    return outcomes


def kinds(outcomes):
    return [each.kind if isinstance(each, Gesture) else each.fault for each in outcomes]


chatter = st.integers(0, 4).flatmap(
    lambda bounces: st.lists(st.floats(0, 5), min_size=2 * bounces, max_size=2 * bounces)
)


@given(chatter, chatter)
def test_a_30_ms_tap_with_5_ms_of_chatter_at_each_end_is_one_press(closing, opening):
    tap = edges(0, *sorted(closing), 30, *(30 + at for at in sorted(opening)))
    assert kinds(run(tap)) == ["press", "release"]


def test_a_long_gap_in_the_chatter_is_not_a_second_press():
    assert kinds(run(edges(0, 2.5, 5, 100, 101, 104))) == ["press", "release"]


def test_a_release_is_known_6_ms_after_its_chatter_ends():
    release = run(edges(0, 100, 101, 103))[-1]
    assert (release.kind, release.at) == ("release", pytest.approx(0.109))


def test_a_press_is_known_2_ms_after_its_chatter_ends():
    assert run(edges(0, 1, 1.5, 2, 3), until=0.1) == [Gesture("guess", "press", 0.005)]


def test_spikes_are_no_press_however_many():
    assert run(edges(*(start + width for start in range(0, 900, 3) for width in (0, 1)))) == []


def test_a_spike_does_not_end_a_hold():
    assert kinds(run(edges(0, 499.5, 500.5, 600))) == ["press", "hold", "release"]


def test_a_spike_whose_second_edge_comes_late_is_no_press():
    debouncer = Debouncer(is_down=lambda button: False)
    down, up = edges(0, 1)
    assert debouncer.feed(down) + debouncer.advance(0.02) == []
    assert debouncer.due > 0.02
    assert debouncer.feed(up) + debouncer.advance(1) == []
    assert debouncer.due is None


def test_a_tap_whose_second_edge_comes_late_still_counts():
    debouncer = Debouncer(is_down=lambda button: False)
    down, up = edges(0, 30)
    outcomes = debouncer.feed(down) + debouncer.advance(0.6) + debouncer.feed(up)
    assert kinds(outcomes + debouncer.advance(0.6)) == ["press", "release"]


def test_a_press_after_a_swallowed_release_counts():
    outcomes = run(edges(0) + edges(300, 301, 302, 400))
    assert kinds(outcomes) == ["press", "release", "press", "release"]


def test_a_swallowed_release_does_not_become_a_hold():
    down = {"guess"}
    debouncer = Debouncer(down.__contains__)
    assert kinds(run(edges(0), 0.1, debouncer)) == ["press"]
    down.clear()
    assert kinds(run([], 5, debouncer)) == ["release"]
    assert debouncer.due is None


def test_a_hold_comes_at_half_a_second_and_then_repeats():
    outcomes = run(edges(0, 800))
    assert kinds(outcomes) == ["press", "hold", "repeat", "repeat", "release"]
    assert [each.at for each in outcomes[1:4]] == pytest.approx([0.5, 0.62, 0.74])


def test_a_release_with_no_press_is_ignored():
    assert run([Edge("guess", False, 0.1)]) == []


def test_a_long_peek_is_not_a_stuck_button():
    assert set(kinds(run(edges(0, 20_000), 21))) == {"press", "hold", "repeat", "release"}


def test_a_stuck_button_is_let_go_and_reported_and_blocks_no_other():
    debouncer = Debouncer()
    stuck = run(edges(0, button="peek"), 100, debouncer)
    assert stuck[-2].kind == "release"
    assert stuck[-1] == PartStatus(Part.PEEK_BUTTON, Fault.STUCK)
    assert debouncer.due is None
    assert kinds(run(edges(100_000, 100_050), 101, debouncer)) == ["press", "release"]
    freed = [Edge("peek", False, 102), *edges(102_001, 102_004, button="peek")]
    assert run(freed, 103, debouncer) == [PartStatus(Part.PEEK_BUTTON, None)]
    assert kinds(run(edges(104_000, button="peek"), 104.1, debouncer)) == ["press"]


@pytest.mark.parametrize(("let_go", "expected"), [(6, []), (60, [Fault.STUCK, None])])
def test_a_button_down_at_the_start_makes_no_gesture(let_go, expected):
    debouncer = Debouncer()
    debouncer.ignore("guess", 0)
    bouncing = [Edge("guess", turn == 1, let_go + turn * 0.003) for turn in range(3)]
    assert kinds(run(bouncing, 100, debouncer)) == expected


gaps = st.sampled_from([0.0004, 0.0013, 0.0031, 0.017, 0.21, 0.71, 31.3])


@given(st.lists(st.tuples(st.sampled_from(BUTTONS[:3]), st.booleans(), gaps), max_size=25))
def test_a_stalled_loop_gets_the_same_gestures_in_the_same_order(changes):
    at, queued = 0.0, []
    for button, down, gap in changes:
        queued.append(Edge(button, down, at := at + gap))
    stalled = Debouncer()
    outcomes = [outcome for edge in queued for outcome in stalled.feed(edge)]
    outcomes += stalled.advance(at + 40)
    assert outcomes == run(queued, at + 40)
    gestures = [each for each in outcomes if isinstance(each, Gesture)]
    assert gestures == sorted(gestures, key=lambda gesture: gesture.at)
    for button in BUTTONS:
        ends = [g.kind for g in gestures if g.button == button and g.kind in ("press", "release")]
        assert ends == ["press", "release"] * (len(ends) // 2)
