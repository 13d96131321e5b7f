"""Nonlinear systems made to fit a chosen solution. Each equation says that some function of the
unknowns has the value that it has along that solution. Its own unknown outweighs the others, so
that there is no second solution nearby and errors die away."""

import cmath
from collections.abc import Callable
from dataclasses import dataclass

from ..model import Equal, number
from ..problem import Problem
from ..solution import Values

Function = Callable[[complex], complex]

# Each is defined for all arguments, and has a slope of at most 1. Complex values give derivatives.
UNARY: dict[str, Function] = {
    "sin(#)": cmath.sin,
    "cos(#)": cmath.cos,
    "atan(#)": cmath.atan,
    "tanh(#)": cmath.tanh,
    "tan(sin(#)/2)": lambda x: cmath.tan(cmath.sin(x) / 2),
    "asin(cos(#)/2)": lambda x: cmath.asin(cmath.cos(x) / 2),
    "acos(sin(#)/2)": lambda x: cmath.acos(cmath.sin(x) / 2),
    "sinh(sin(#)/2)": lambda x: cmath.sinh(cmath.sin(x) / 2),
    "cosh(cos(#))": lambda x: cmath.cosh(cmath.cos(x)),
    "exp(-(#)^2)": lambda x: cmath.exp(-x * x),
    "log(1 + (#)^2)": lambda x: cmath.log(1 + x * x),
    "log10(2 + sin(#))": lambda x: cmath.log10(2 + cmath.sin(x)),
    "sqrt(1 + (#)^2)": lambda x: cmath.sqrt(1 + x * x),
    "(2 + sin(#))^(-1.5)": lambda x: (2 + cmath.sin(x)) ** -1.5,
    "1.5^cos(#)": lambda x: 1.5 ** cmath.cos(x),
    "1/(2 + cos(#))": lambda x: 1 / (2 + cmath.cos(x)),
    "abs(sin(#) - 2)": lambda x: 2 - cmath.sin(x),
    "max(sin(#), -3)": cmath.sin,
    "min(2, cos(#))": cmath.cos,
    "sin(#)^3/2": lambda x: cmath.sin(x) ** 3 / 2,
}
BINARY: dict[str, Callable[[complex, complex], complex]] = {
    "((#) + (@))/2": lambda x, y: (x + y) / 2,
    "((#) - (@))/2": lambda x, y: (x - y) / 2,
    "sin(#)*cos(@)": lambda x, y: cmath.sin(x) * cmath.cos(y),
    "sin(#)/(2 + cos(@))": lambda x, y: cmath.sin(x) / (2 + cmath.cos(y)),
    "atan2(sin(#), 2 + cos(@))": lambda x, y: cmath.atan(cmath.sin(x) / (2 + cmath.cos(y))),
    "(2 + sin(#))^(cos(@)/2)": lambda x, y: (2 + cmath.sin(x)) ** (cmath.cos(y) / 2),
}
# Each has a slope of at least 1.
RISING = ["#", "#", "# + (#)^3", "sinh(#)", "2*# + sin(#)", "# + exp(#)", "# + atan(3*#)"]


@dataclass(frozen=True)
class Term:
    text: str  # in the unknowns
    along: str  # the same along the solution, in time alone
    value: Function


def slope(function: Function, time: float) -> float:
    return function(complex(time, 1e-30)).imag / 1e-30


def draw_term(p: Problem, leaves: list[Term], depth: int) -> Term:
    if depth == 0:
        return p.random.choice(leaves)
    a, b = (draw_term(p, leaves, p.random.randrange(depth)) for _ in range(2))
    form = p.random.choice([*UNARY, *BINARY, *BINARY])

    def value(time: complex) -> complex:
        x = a.value(time)
        return UNARY[form](x) if form in UNARY else BINARY[form](x, b.value(time))

    return Term(
        form.replace("#", a.text).replace("@", b.text),
        form.replace("#", a.along).replace("@", b.along),
        value,
    )


class Unknown:
    def __init__(self, p: Problem, kind: str) -> None:
        self.kind, self.unit = kind, p.unit()
        level, height, w, phase = p.signed(0, 1), p.signed(0.3, 1), p.between(1, 8), p.between(0, 6)
        self.path: Function = lambda time: level + height * cmath.sin(w * time + phase)
        first = self.path(0).real * self.unit
        if kind == "state":
            self.name = p.state("x", self.unit, first)
        else:
            self.name = p.real("y", self.unit, *[f"start = {number(first * 0.8)}"][: p.chance(0.5)])
        angle = f"{w}*{p.clock} + {phase}"
        along = f"({number(level)} + {number(height)}*sin({angle}))"
        self.term = Term(f"({self.name}/{p.given(self.unit)})", along, self.path)
        self.rate = f"(der({self.name})*{p.given(p.span / self.unit)})"
        self.rate_along = f"({number(height * w)}*cos({angle}))"


def write_equation(p: Problem, own: Unknown, leaves: list[Term]) -> None:
    rising, other = p.random.choice(RISING), draw_term(p, leaves, 3)
    weight = number(p.signed(0.1, 0.3))
    here, there = (own.rate, own.rate_along) if own.kind == "state" else (own.term.text, own.term.along)
    left = f"{rising.replace('#', here)} + {weight}*({other.text})"
    right = f"{rising.replace('#', there)} + {weight}*({other.along})"
    if own.kind == "state":
        decay = 1e4 if rising == "#" and p.chance(0.3) else p.between(1, 5)
        p.stiff |= decay > 100
        right += f" - {decay}*({own.term.text} - {own.term.along})"
    p.smooth(left, right)


def manufactured(p: Problem) -> None:
    kinds = p.random.choices(["state", "algebraic"], k=p.random.randint(1, 6))
    unknowns = [Unknown(p, kind) for kind in kinds]
    leaves = [unknown.term for unknown in unknowns]
    for unknown in unknowns:
        write_equation(p, unknown, leaves)

    # Differentiating a function of the unknowns raises the index, by one each time.
    watched = draw_term(p, leaves, 3)
    z = p.real("z", 1)
    p.add(Equal(z, watched.text, smooth=True))
    formulas: dict[str, Callable[[float], float]] = {z: lambda time: watched.value(time).real}
    sizes = {z: 1.0} | {unknown.name: unknown.unit for unknown in unknowns}
    derivatives: list[Callable[[float], float]] = [
        lambda time: slope(watched.value, time),
        lambda time: (slope(watched.value, time + 1e-6) - slope(watched.value, time - 1e-6)) / 2e-6,
    ]
    for order in range(0 if p.stiff else p.random.randint(0, 2)):
        rate = p.real("z", 8 ** (order + 1))
        p.smooth(rate, f"{p.span}*der({z})")
        z, formulas[rate], sizes[rate] = rate, derivatives[order], 8 ** (order + 1)

    def values(time: float) -> Values:
        chosen = {unknown.name: unknown.unit * unknown.path(time).real for unknown in unknowns}
        return chosen | {name: formula(time) for name, formula in formulas.items()}

    p.solution(sizes).piece(0, values)
