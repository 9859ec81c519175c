"""A figure beside its baseline, and the table that docs/benchmarks.md shows."""

import math
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from statistics import median

HEAD = """\
| Figure | Measured | Baseline | Ratio | Target | Result |
| --- | --: | --: | --: | --- | --- |"""


class UnsoundError(Exception):
    """What was timed did not do its job, so its time means nothing."""


def _rounded(number: float) -> str:
    return f"{number:.0f}" if abs(number) >= 10 else f"{number:.2g}"


@dataclass(frozen=True)
class Figure:
    """The target bounds the ratio of the two medians, by `most` or by `least`."""

    name: str
    unit: str
    samples: Sequence[float]
    baseline: Sequence[float]
    _: KW_ONLY
    most: float = math.inf
    least: float = -math.inf

    @property
    def ratio(self) -> float:
        value, baseline = median(self.samples), median(self.baseline)
        return value / baseline if baseline else math.inf if value else 0

    @property
    def met(self) -> bool:
        return self.least <= self.ratio <= self.most

    def row(self, benchmark: str) -> str:
        medians = (
            f"{_rounded(median(each))} {self.unit}" for each in (self.samples, self.baseline)
        )
        ratio = f"{self.ratio:.{3 if self.ratio < 1 else 2}f}"
        target = f"≤ {self.most:g}" if self.most < math.inf else f"≥ {self.least:g}"
        cells = [f"`{benchmark}`: {self.name}", *map(str.strip, medians), ratio, target]
        return f"| {' | '.join(cells)} | {'met' if self.met else '**missed**'} |"
