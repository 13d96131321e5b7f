"""What linear models share. Their sources are made of 1, t, sin(w t) and cos(w t), which four more
states generate, so that between two switchings the whole is x' = A x."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from ..algebra import Flow, Matrix, Vector, dot
from ..problem import Problem
from ..solution import Formula, Values


@dataclass(frozen=True)
class Signal:
    text: str
    change: float  # the time at which the weights of the four states change
    before: Vector
    after: Vector

    def weights(self, time: float) -> Vector:
        return self.after if time >= self.change else self.before


class Sources:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.frequency = problem.between(3, 20)
        self.changes = {0.0}

    def rate(self, weights: Vector) -> Vector:
        return [weights[1], 0, -self.frequency * weights[3], self.frequency * weights[2]]

    def instant(self) -> float:
        time = self.problem.instant()
        self.changes.add(time)
        return time

    def signal(self, unit: float, shapes: list[str]) -> Signal:
        p = self.problem
        shape = p.random.choice(shapes)
        level, height, phase = p.signed(0, 1), p.signed(0.3, 1), p.between(0, 6)
        offset, scale = p.given(level * unit), p.given(height * unit)
        if shape == "sine":
            weights = [level, 0, height * math.cos(phase), height * math.sin(phase)]
            text = f"{offset} + {scale}*sin({self.frequency}*{p.clock} + {phase})"
            return Signal(text, 0, weights, weights)
        time = self.instant()
        if shape == "step":
            text, after = scale, [level + height, 0, 0, 0]
        else:
            text, after = f"{scale}*({p.clock} - {time})", [level - height * time, height, 0, 0]
        text = f"{offset} + (if {p.reached(time)} then {text} else 0)"
        return Signal(text, time, [level, 0, 0, 0], after)

    def solve(
        self, system: Callable[[float], tuple[Matrix, dict[str, Vector]]], start: Vector, units: Values
    ) -> None:
        """`system` gives, from a time on, the rates of the states and the outputs. Both are weights
        of the states and then of the sources' four."""
        solution = self.problem.solution(units, timed=True)
        w = self.frequency
        own: Matrix = [[0, 0, 0, 0], [1, 0, 0, 0], [0, 0, 0, w], [0, 0, -w, 0]]
        state = [*start, 1, 0, 0, 1]

        def formula(flow: Flow, outputs: dict[str, Vector], begin: float, first: Vector) -> Formula:
            def values(time: float) -> Values:
                now = flow.after(time - begin, first)
                return {name: units[name] * dot(row, now) for name, row in outputs.items()}

            return values

        times = sorted(self.changes)
        for begin, end in zip(times, [*times[1:], 1]):
            rates, outputs = system(begin)
            flow = Flow(rates + [[0.0] * len(start) + row for row in own])
            solution.piece(begin, formula(flow, outputs, begin, state))
            state = flow.after(end - begin, state)
            # An output is as uncertain as the states, times the weights that they have in it.
            gains = {name: units[name] * max(map(math.fabs, row)) for name, row in outputs.items()}
            solution.sizes = {name: max(solution.sizes[name], gains[name]) for name in units}
