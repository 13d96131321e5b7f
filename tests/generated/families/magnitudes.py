"""States that matter although they are tiny beside others, or beside their own past."""

import math

from ..model import Declaration, when
from ..problem import Problem
from .shapes import formula, relaxation, wave

OSCILLATOR = """model Oscillator
  parameter Real w, x0;
  Real x(start = x0, fixed = true), v(start = 0, fixed = true);
equation
  der(x) = v;
  der(v) = -w^2*x;
end Oscillator;
"""


def tiny_beside_large(p: Problem) -> None:
    """Two instances of one class. The tiny one is the faster, so it must set the steps."""
    unit = p.unit()
    p.uses(OSCILLATOR)
    for size, w in (unit, p.between(0.5, 2)), (unit * 10.0 ** -p.random.randint(4, 12), p.between(10, 30)):
        name = p.name("swing")
        modifiers = (f"w = {w / p.span}", f"x0 = {size}")
        p.model.declarations.append(Declaration("Oscillator", name, modifiers=modifiers))
        # A state's scale is up to 30 times its magnitude: see docs/simulation.md.
        x = f"{name}.x"
        p.solution({x: 30 * size}).piece(0, formula({x: wave(size, 0, 1, w, math.pi / 2)}))


def tiny_from_rest(p: Problem) -> None:
    """It starts at zero, so only its motion shows how small it is."""
    unit, rate = p.unit(), p.between(10, 100)
    for size, pace in (unit, 1.0), (unit * 10.0 ** -p.random.randint(4, 12), rate):
        x = p.state("x", size, 0)
        p.smooth(f"der({x})", f"{p.given(pace / p.span)}*({p.given(size)} - {x})")
        p.solution({x: size}).piece(0, formula({x: relaxation(0, size, 0, 1, pace)}))


def decay_and_return(p: Problem) -> None:
    """x = exp(-depth sin(pi t)) falls by up to twenty decades, and is back at the end."""
    unit, depth = p.unit(), p.between(10, 46)
    x = p.state("x", unit, unit)
    p.smooth(f"der({x})", f"-{p.given(depth * math.pi / p.span)}*cos({math.pi}*{p.clock})*{x}")
    # The relative errors of all steps add up, and there are some for each factor of e.
    solution = p.solution({x: unit * depth / 2})
    solution.piece(0, formula({x: lambda time: unit * math.exp(-depth * math.sin(math.pi * time))}))


def small_threshold(p: Problem) -> None:
    unit, decades, moment = p.unit(), p.random.randint(5, 18), p.between(0.2, 0.9)
    x, stamp = p.state("x", unit, unit), p.discrete("Real", "stamp", 0)
    p.smooth(f"der({x})", f"-{p.given(decades * math.log(10) / moment / p.span)}*{x}")
    p.add(when(f"{x} < {p.given(unit * 10.0**-decades)}", f"{stamp} = {p.clock}"))
    solution = p.solution({stamp: 1})
    solution.holds(0, {stamp: 0})
    solution.holds(moment, {stamp: moment})
