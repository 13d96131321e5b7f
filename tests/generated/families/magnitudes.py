"""States that matter although they are tiny beside others."""

import math

from ..model import Declaration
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
