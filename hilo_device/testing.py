"""A pytest plugin, active wherever this package is installed: a whole table on virtual time.

Every run of pytest imports this, so it loads the table only when a test asks for one.
"""

from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

import pytest

if TYPE_CHECKING:
    from hilo_device.app.inputs import Buttons, Connect
    from hilo_device.sim.kit import HiloTable, Phone, State

__all__ = ["Buttons", "HiloTable", "Phone", "StartTable", "State"]

_TABLES = pytest.StashKey[list["HiloTable"]]()


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from hilo_device.app import inputs
    from hilo_device.sim import kit

    return getattr(inputs if name == "Buttons" else kit, name)


class StartTable(Protocol):
    def __call__(
        self,
        settings: str = ...,
        seed: int = ...,
        data: Path | None = ...,
        no_clock: bool = ...,
        inputs: Sequence["Connect"] = ...,
    ) -> "HiloTable": ...


@pytest.fixture
def start_hilo_table(request: pytest.FixtureRequest) -> Iterator[StartTable]:
    """A function that starts a table: `(settings, seed=0, data=None, no_clock=False, inputs=())`.

    `settings` is the text of hilo.toml. Every table is closed when the test ends.
    """
    from hilo_device.settings.parsing import parse_settings
    from hilo_device.sim.kit import HiloTable

    started = request.node.stash[_TABLES] = list[HiloTable]()
    with ExitStack() as tables:
        tables.callback(started.clear)  # pytest keeps every test's stash until the run ends

        def start(
            settings: str = 'build = "bar"',
            seed: int = 0,
            data: Path | None = None,
            no_clock: bool = False,
            inputs: Sequence["Connect"] = (),
        ) -> HiloTable:
            table = HiloTable(parse_settings(settings), data, seed, no_clock, inputs)
            started.append(tables.enter_context(table))
            return table

        yield start


@pytest.fixture
def hilo_table(start_hilo_table: StartTable) -> "HiloTable":
    """The bar build at its first screen, with seed 0, storing nothing."""
    return start_hilo_table()


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(item: pytest.Item) -> Generator[None, Any, None]:
    """Add each table's last screens to the report of a test that has failed."""
    report = (yield).get_result()
    if report.failed:
        for number, table in enumerate(item.stash.get(_TABLES, []), 1):
            report.sections.append((f"Last screens of Hi-Lo table {number}", table.last_screens()))
