"""A pytest plugin, active wherever this package is installed: a whole table on virtual time."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from hilo_device.sim.driver import TableDriver


@pytest.fixture
def start_hilo_table() -> Iterator[Callable[..., "TableDriver"]]:
    """A function that starts a table: `(settings, seed=0, data=None, no_clock=False)`.

    `settings` is the text of hilo.toml. Every table is closed when the test ends.
    """
    from hilo_device.settings.parsing import parse_settings
    from hilo_device.sim.driver import TableDriver

    with ExitStack() as tables:

        def start(
            settings: str = 'build = "bar"',
            seed: int = 0,
            data: Path | None = None,
            no_clock: bool = False,
        ) -> TableDriver:
            return tables.enter_context(
                TableDriver(parse_settings(settings), data, seed, no_clock=no_clock)
            )

        yield start


@pytest.fixture
def hilo_table(start_hilo_table: Callable[..., "TableDriver"]) -> "TableDriver":
    """The bar build at its first screen, with seed 0, storing nothing."""
    return start_hilo_table()
