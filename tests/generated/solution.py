"""Known solutions, and whether a result agrees with one. Time is the share of the run: 0 to 1."""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache

Values = dict[str, float]
Formula = Callable[[float], Values]


@dataclass(frozen=True)
class Row:
    time: float
    values: Values


@dataclass(frozen=True)
class Miss:
    name: str
    time: float
    found: float
    expected: float
    margin: float


@dataclass
class Solution:
    """Smooth pieces with events between them. A piece leaves out what is not determined."""

    sizes: Values  # against which each variable's error is measured; 0 for one that is exact
    timed: bool = False  # the events are time events, so one at the very end must happen
    steep: bool = False  # it follows a state so closely that the state's error shifts it in time
    starts: list[float] = field(default_factory=list)
    formulas: list[Formula] = field(default_factory=list)

    def piece(self, start: float, formula: Formula) -> None:
        self.starts.append(start)
        self.formulas.append(cache(formula))

    def holds(self, start: float, values: Values) -> None:
        self.piece(start, lambda _: values)

    def formula_at(self, time: float) -> Formula:
        return self.formulas[max(0, bisect_right(self.starts, time) - 1)]

    def misses(self, rows: list[Row], accuracy: float) -> Iterator[Miss]:
        """An event may be `accuracy` early or late. Of the rows that near to it, the first must
        have the values from before, and the last those from after."""
        for row in rows:
            self.widen(self.formula_at(row.time)(row.time))
        blur = min(accuracy, 1e-9) if self.timed else accuracy
        for index, row in enumerate(rows):
            before, after = self.formula_at(row.time - blur), self.formula_at(row.time + blur)
            if before is after:
                yield from self.compare(row, after, accuracy)
            elif self.timed or blur < row.time < 1 - blur:
                if index > 0 and rows[index - 1].time < row.time - 2 * blur:
                    yield from self.compare(row, before, accuracy)
                if index + 1 == len(rows) or rows[index + 1].time > row.time + 2 * blur:
                    yield from self.compare(row, after, accuracy)

    def widen(self, values: Values) -> None:
        """An error that a variable has taken on while it was large stays when it is small again."""
        self.sizes = {
            name: max(size, abs(values.get(name, 0))) if size else 0 for name, size in self.sizes.items()
        }

    def compare(self, row: Row, formula: Formula, accuracy: float) -> Iterator[Miss]:
        for name, expected in formula(row.time).items():
            size = self.sizes[name]
            margin = accuracy * max(size, abs(expected)) if size else 0
            found = row.values.get(name, math.nan)
            if self.steep:
                shifted = (formula(row.time + shift)[name] for shift in (-accuracy, accuracy))
                margin += max(abs(value - expected) for value in shifted)
            if not abs(found - expected) <= margin:
                yield Miss(name, row.time, found, expected, margin)
