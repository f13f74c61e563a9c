"""For a grid of parameters that is too slow to run whole in `make test`."""

import pytest


def sampled(cases, quick):
    """Every case, for `parametrize`. Those not in `quick` are left to `make soak` and CI."""
    cases, quick = list(cases), list(quick)
    assert quick
    assert all(case in cases for case in quick)
    return [case if case in quick else _in_full_grid(case) for case in cases]


def _in_full_grid(case):
    values = case if type(case) is tuple else (case,)
    return pytest.param(*values, marks=[pytest.mark.full_grid, pytest.mark.soak])
