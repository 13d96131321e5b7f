"""Models whose states must be chosen anew during the run, and starts that must be solved for."""

import math

from ..model import Declaration, Equal, number
from ..problem import Problem
from ..solution import Values
from .shapes import formula, relaxation


def bead(p: Problem) -> None:
    """On a ring, in Cartesian coordinates, with friction in proportion to its speed."""
    radius, spin, drag = p.unit(), p.signed(3, 12), p.between(0.1, 2)
    phase = p.random.choice([0, math.pi / 2, math.pi / 4, p.between(0, 6)])
    speed, centre = radius * abs(spin) / p.span, p.random.choice([0, p.signed(0, 3)]) * radius

    def motion(time: float) -> list[float]:
        angle = phase + spin * (1 - math.exp(-drag * time)) / drag
        pace = math.copysign(speed, spin) * math.exp(-drag * time)
        cos, sin = math.cos(angle), math.sin(angle)
        return [centre + radius * cos, radius * sin, -pace * sin, pace * cos]

    sizes, free = [radius, radius, speed, speed], abs(math.cos(phase)) > 0.5
    x, y, vx, vy = names = [
        p.real(stem, size, f"start = {number(start)}", f"fixed = {str(k % 2 == free).lower()}")
        for k, (stem, size, start) in enumerate(zip(["x", "y", "vx", "vy"], sizes, motion(0)))
    ]
    pull, friction = p.real("pull", (spin / p.span) ** 2), p.given(drag / p.span)
    across = f"({x} - {p.given(centre)})"
    for place, offset, pace in (x, across, vx), (y, y, vy):
        p.smooth(f"der({place})", pace)
        p.smooth(f"der({pace})", f"-{pull}*{offset} - {friction}*{pace}")
    square, length = f"{across}^2 + {y}^2", p.given(radius)
    p.smooth(*p.random.choice([(square, f"{length}^2"), (f"sqrt({square})", length)]))

    def values(time: float) -> Values:
        return dict(zip(names, motion(time)))

    # An error in the speed makes one in the angle that grows with each turn.
    p.solution({name: size * abs(spin) for name, size in zip(names, sizes)}).piece(0, values)


def trimmed(p: Problem) -> None:
    """A tank starts in balance, by an inflow that initialisation must find, which then ends."""
    unit, rate, level, closing = p.unit(), p.between(1, 5), p.between(0.5, 2), p.instant()
    flow = unit / p.span
    x, out = p.real("x", unit), p.real("out", flow)
    inflow = p.name("inflow")
    p.model.declarations.append(Declaration("parameter Real", inflow, modifiers=("fixed = false",)))
    p.smooth(out, f"{p.given(rate / p.span)}*{x}")
    p.equal(f"der({x})", f"(if {p.reached(closing)} then 0 else {inflow}) - {out}")
    wanted = [Equal(x, p.given(level * unit)), Equal(out, p.given(level * rate * flow))]
    balance = Equal(f"der({x})", "0") if closing > 0 else Equal(inflow, out)
    p.model.initial_equations += [p.random.choice(wanted), balance]
    solution = p.solution({x: unit}, timed=True)
    solution.holds(0, {x: level * unit})
    solution.piece(closing, formula({x: relaxation(closing, unit, level, 0, rate)}))
