"""A measured figure beside its baseline and its target, and the table that they make."""

import math
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from statistics import median

HEADINGS = ("What", "Ours", "Baseline", "Ratio", "Target", "Met")
BEGIN, END = "<!-- make bench-docs -->", "<!-- end -->"


@dataclass(frozen=True)
class Figure:
    what: str
    unit: str
    ours: float
    baseline: float | None = None
    most: float | None = None  # the target, in `unit`
    most_ratio: float | None = None  # the target, as a share of the baseline
    least: float | None = None  # the target, where more is better
    samples: int = 1
    modelled: bool = False  # in part

    @property
    def ratio(self) -> float | None:
        return None if self.baseline is None else self.ours / self.baseline

    @property
    def met(self) -> bool | None:
        """None when there is no target."""
        if self.most_ratio is not None:
            return self.ratio <= self.most_ratio
        if self.least is not None:
            return self.ours >= self.least
        return None if self.most is None else self.ours <= self.most

    def cells(self) -> tuple[str, ...]:
        limit = self.least if self.most is None else self.most
        target = "" if limit is None else f"{limit:g} {self.unit}".strip()
        return (
            self.what + " †" * self.modelled,
            _amount(self.ours, self.unit),
            "" if self.baseline is None else _amount(self.baseline, self.unit),
            "" if self.ratio is None else f"{self.ratio:.2f}x",
            target if self.most_ratio is None else f"{self.most_ratio:g}x",
            {True: "yes", False: "NO", None: ""}[self.met],
        )

    def as_json(self) -> dict[str, object]:
        return {**asdict(self), "ratio": self.ratio, "met": self.met}


def as_quick(
    what: str, count: int, ours: Callable[[], float], baseline: Callable[[], float]
) -> Figure:
    """Each gives milliseconds. They take turns, so that both meet the same disk and load."""
    pairs = [(ours(), baseline()) for _ in range(count)]
    medians = map(median, zip(*pairs, strict=True))
    return Figure(f"{what}, median", "ms", *medians, most_ratio=1.2, samples=count)


def percentile(values: Sequence[float], percent: int) -> float:
    """The smallest of the values that this share of them do not exceed."""
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]


def table(figures: Sequence[Figure]) -> str:
    """Markdown, padded so that it reads as well in a terminal."""
    rows = [HEADINGS, *(figure.cells() for figure in figures)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ("-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])))
    lines = (
        [first.ljust(widths[0]), *map(str.rjust, others, widths[1:])] for first, *others in rows
    )
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def with_report(page: str, report: str) -> str:
    """The page, with this report between its two marks."""
    before, rest = page.split(BEGIN)
    _, after = rest.split(END)
    return f"{before}{BEGIN}\n{report}\n{END}{after}"


def _amount(value: float, unit: str) -> str:
    decimals = 0 if value >= 100 or unit in ("B", "") else 1 if value >= 10 else 2
    return f"{value:,.{decimals}f} {unit}".strip()
