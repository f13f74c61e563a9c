from statistics import mean, stdev

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hilo_device.cli.distribution import Distribution


@given(st.lists(st.integers(-5000, 5000), min_size=2))
def test_counts_give_the_same_figures_as_the_values_would(values):
    distribution = Distribution()
    for value in values:
        distribution.add(value)
    assert distribution.mean == pytest.approx(mean(values))
    assert distribution.standard_error == pytest.approx(stdev(values) / len(values) ** 0.5)
    bars = distribution.histogram()
    assert len(bars) <= 16
    assert bars == {span: sum(value in span for value in values) for span in bars}
    assert sum(bars.values()) == len(values)
