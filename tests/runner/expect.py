"""The `// expect:` lines of a model test. CONTRIBUTING.md lists their forms."""

import csv
import io
import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property


class Unmet(Exception):
    """Its text says what was found instead."""


@dataclass(frozen=True)
class Result:
    status: int
    table: str
    messages: str

    @cached_property
    def rows(self) -> list[dict[str, str]]:
        return list(csv.DictReader(io.StringIO(self.table)))

    def column(self, name: str) -> list[float | None]:
        if not self.rows:
            raise Unmet("there are no rows")
        if name not in self.rows[0]:
            raise Unmet(f"there is no column {name}")
        return [float(row[name]) if row[name] else None for row in self.rows]

    def value(self, name: str, when: str) -> float | None:
        """From the last row of that instant, or on the line between the rows around it."""
        values = self.column(name)
        if when == "end":
            return values[-1]
        wanted = float(when)
        times = [float(row["time"]) for row in self.rows]
        blur = 1e-9 * max(abs(times[0]), abs(times[-1]))
        if not times[0] - blur <= wanted <= times[-1] + blur:
            raise Unmet(f"the rows go from {times[0]} to {times[-1]}")
        last = sum(time <= wanted + blur for time in times) - 1
        if times[last] >= wanted - blur:
            return values[last]
        before, after = values[last], values[last + 1]
        if before is None or after is None:
            return None
        share = (wanted - times[last]) / (times[last + 1] - times[last])
        return before + share * (after - before)


def require(holds: bool, found: object) -> None:
    if not holds:
        raise Unmet(f"found {found}")


def check_status(result: Result, allowed: str) -> None:
    require(str(result.status) in allowed.split(" or "), f"exit {result.status}")


def check_messages(result: Result, verb: str, pattern: str) -> None:
    present = re.search(pattern, result.messages, re.IGNORECASE) is not None
    require(present == (verb == "has"), "otherwise")


def check_rows(result: Result, count: str) -> None:
    require(len(result.rows) == int(count), len(result.rows))


def check_extreme(result: Result, which: str, name: str, relation: str, bound: str) -> None:
    values = [value for value in result.column(name) if value is not None]
    require(bool(values) and not any(map(math.isnan, values)), "no value, or NaN")
    extreme = min(values) if which == "min" else max(values)
    require(extreme >= float(bound) if relation == ">=" else extreme <= float(bound), extreme)


def check_value(result: Result, name: str, when: str, expected: str, margin: str) -> None:
    value = result.value(name, when)
    require(value is not None and abs(value - float(expected)) <= float(margin), value)


def check_empty(result: Result, name: str, when: str) -> None:
    value = result.value(name, when)
    require(value is None, value)


FORMS: dict[str, Callable[..., None]] = {
    r"exit (\d+(?: or \d+)*)": check_status,
    r"stderr (has|lacks) (.+)": check_messages,
    r"rows = (\d+)": check_rows,
    r"(min|max) (.+) ([<>]=) (\S+)": check_extreme,
    r"(.+) at (\S+) = (\S+) \+- (\S+)": check_value,
    r"(.+) at (\S+) is empty": check_empty,
}


def fault_of(result: Result, expectation: str) -> str | None:
    for form, check in FORMS.items():
        if parts := re.fullmatch(form, expectation):
            try:
                check(result, *parts.groups())
            except (Unmet, ValueError, re.error) as reason:
                return f"expected {expectation}: {reason}"
            return None
    return f"unknown expectation: {expectation}"
