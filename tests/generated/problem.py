"""A model in the making, with its solution.

Families think in numbers near 1, and in a time that goes from 0 to 1. The problem draws the units
that make of these a model of nanoseconds or of years, of picoamperes or of gigawatts.
"""

from dataclasses import replace
from itertools import count
from random import Random

from .model import Clause, Declaration, Equal, Model, number
from .solution import Solution, Values


class Problem:
    def __init__(self, seed: int) -> None:
        self.random = Random(seed)
        self.model = Model()
        self.solutions: list[Solution] = []
        self.stiff = False  # too much so for a fixed step
        self.needs_error_control = False  # a fixed step would pass over something
        self.has_nominals = True
        self.span = self.random.choice([1.0, 1.0, 1.0, 10.0, 0.3, 1e-3, 2e-8, 3600.0, 3e7])
        self.start = self.span * self.random.choice([0, 0, 0, 0, 0, -1, -0.5, 2, 100])
        self._units = self.random.choice([[1.0], [1.0], [1e-9], [1e7], [1e-12, 1e-4, 1.0, 1e3, 1e9]])
        self._sizes: Values = {}
        self._numbers = count(1)

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def between(self, low: float, high: float) -> float:
        return round(self.random.uniform(low, high), 4)

    def signed(self, low: float, high: float) -> float:
        return self.random.choice([-1, 1]) * self.between(low, high)

    def unit(self) -> float:
        return self.random.choice(self._units)

    def instant(self) -> float:
        """Mostly one of few, so that events meet each other, the rows, the start and the end."""
        return self.random.randint(0, 10) / 10 if self.chance(0.7) else self.between(0.01, 0.99)

    def time(self, share: float) -> float:
        return self.start + share * self.span

    @property
    def clock(self) -> str:
        """The share of the run, as the model computes it."""
        elapsed = f"(time - {number(self.start)})" if self.start else "time"
        return elapsed if self.span == 1 else f"({elapsed}/{self.span})"

    def reached(self, share: float) -> str:
        """A condition that turns true at that time."""
        time = self.given(self.time(share))
        forms = [f"time >= {time}", f"{time} <= time", f"not time < {time}", f"time - {time} >= 0"]
        if 0 < share < 1:
            forms += [f"time > {time}", f"{time} < time"]
        return self.random.choice(forms)

    def name(self, stem: str) -> str:
        return f"{stem}_{next(self._numbers)}"

    def declare(self, type_: str, stem: str, *modifiers: str, sizes: str = "") -> str:
        name = self.name(stem)
        self.model.declarations.append(Declaration(type_, name, sizes, modifiers))
        return name

    def parameter(self, value: str, type_: str = "Real", sizes: str = "") -> str:
        name = self.name("p")
        self.model.declarations.append(Declaration(type_, name, sizes, value=value))
        return name

    def given(self, value: float) -> str:
        return self.parameter(repr(value)) if self.chance(0.6) else number(value)

    def real(self, stem: str, size: float, *modifiers: str, sizes: str = "") -> str:
        name = self.declare("Real", stem, *modifiers, sizes=sizes)
        self._sizes[name] = size
        return name

    def state(self, stem: str, size: float, start: float) -> str:
        if self.chance(0.7):
            return self.real(stem, size, f"start = {self.given(start)}", "fixed = true")
        name = self.real(stem, size)
        self.model.initial_equations.append(Equal(name, self.given(start)))
        return name

    def discrete(self, type_: str, stem: str, start: float) -> str:
        return self.declare(type_, stem, f"start = {str(start).lower()}", "fixed = true")

    def uses(self, classes: str) -> None:
        if classes not in self.model.classes:
            self.model.classes.append(classes)

    def add(self, *clauses: Clause) -> None:
        self.model.equations += clauses

    def equal(self, left: str, right: str) -> None:
        self.add(Equal(left, right))

    def smooth(self, left: str, right: str) -> None:
        self.add(Equal(left, right, smooth=True))

    def solution(self, sizes: Values, timed: bool = False) -> Solution:
        self._sizes = {name: size for name, size in sizes.items() if size} | self._sizes
        self.solutions.append(Solution(sizes, timed))
        return self.solutions[-1]

    def finished(self) -> Model:
        """Only a tiny variable among larger ones has a `nominal`, as docs/simulation.md asks."""
        if not self.has_nominals:
            return self.model
        shared = min(1, max(self._sizes.values(), default=1))

        def with_nominal(declared: Declaration) -> Declaration:
            size = self._sizes.get(declared.name, shared)
            if size > shared / 20:
                return declared
            nominal = f"{'each ' if declared.sizes else ''}nominal = {size:.3g}"
            return replace(declared, modifiers=(*declared.modifiers, nominal))

        return replace(self.model, declarations=list(map(with_nominal, self.model.declarations)))
