"""Many whole numbers, kept as counts: their mean and range, and their histogram."""

import io
from collections import Counter
from itertools import count
from math import sqrt
from pathlib import Path

from hilo_device.errors import HiloError


class Distribution:
    def __init__(self) -> None:
        self.counts: Counter[int] = Counter()

    def add(self, value: int) -> None:
        self.counts[value] += 1

    @property
    def size(self) -> int:
        return self.counts.total()

    @property
    def least(self) -> int:
        return min(self.counts)

    @property
    def most(self) -> int:
        return max(self.counts)

    @property
    def mean(self) -> float:
        return sum(value * times for value, times in self.counts.items()) / self.size

    @property
    def standard_error(self) -> float | None:
        """The standard error of the mean. None if there is only one value."""
        mean, size = self.mean, self.size
        squares = sum((value - mean) ** 2 * times for value, times in self.counts.items())
        return sqrt(squares / (size - 1) / size) if size > 1 else None

    def share_over(self, limit: int) -> float:
        return sum(times for value, times in self.counts.items() if value > limit) / self.size

    def histogram(self, most_bars: int = 16) -> dict[range, int]:
        """How many values fall in each of some equal ranges, with round edges."""
        least, most = self.least, self.most
        widths = (digit * 10**power for power in count() for digit in (1, 2, 5))
        width = next(w for w in widths if most // w - least // w < most_bars)
        bars = Counter[int]()
        for value, times in self.counts.items():
            bars[value // width] += times
        return {
            range(bar * width, (bar + 1) * width): bars[bar]
            for bar in range(least // width, most // width + 1)
        }


PLOT_FORMATS = (".png", ".svg", ".pdf")

_BAR_WIDTH = 40


def bars(distribution: Distribution) -> list[tuple[str, str, str]]:
    """A row for each bar: its range, its share, and the bar itself."""
    histogram = distribution.histogram()
    tallest = max(histogram.values())
    return [
        (
            f"{span[0]} to {span[-1]}" if span[0] != span[-1] else str(span[0]),
            f"{times / distribution.size:.1%}",
            "#" * round(times / tallest * _BAR_WIDTH),
        )
        for span, times in histogram.items()
    ]


def check_plot(path: Path) -> None:
    """Check that a plot could be saved, so that a long simulation does not end in an error."""
    if path.suffix.lower() not in PLOT_FORMATS:
        raise HiloError(f"{path}: a plot's name ends in one of {', '.join(PLOT_FORMATS)}")
    if not path.parent.is_dir():
        raise HiloError(f"{path}: there is no folder {path.parent}")
    try:
        import matplotlib  # noqa: F401
    except ImportError:
        raise HiloError(
            "--plot needs the `plot` extra: pip install '.[plot]' in the checkout, "
            "or pip install matplotlib"
        ) from None


def save_plot(path: Path, distribution: Distribution, title: str, measure: str) -> None:
    from matplotlib.figure import Figure

    histogram = distribution.histogram(most_bars=60)
    figure = Figure(figsize=(8, 4.5), dpi=150, layout="constrained")
    axes = figure.subplots()
    axes.bar(
        [span.start - 0.5 for span in histogram],
        [100 * times / distribution.size for times in histogram.values()],
        [span.stop - span.start for span in histogram],
        align="edge",
        color="#1f6f50",
        edgecolor="white",
        linewidth=0.5,
    )
    axes.axvline(
        distribution.mean, color="#b3261e", linestyle="--", label=f"mean {distribution.mean:.1f}"
    )
    axes.set(xlabel=measure, ylabel="Share of games (%)")
    axes.set_title(title, fontsize=10)
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    drawn = io.BytesIO()  # drawn in memory, as Matplotlib crashes if writing a PDF fails
    figure.savefig(drawn, format=path.suffix[1:].lower())
    try:
        path.write_bytes(drawn.getvalue())
    except OSError as error:
        raise HiloError(f"{path}: {(error.strerror or str(error)).lower()}") from error
