"""Features so brief that a step could pass over them. None of them announces itself by an event."""

import math
from dataclasses import dataclass

from ..model import when
from ..problem import Problem
from .shapes import Curve, formula

# No step's estimate of its error holds at a kink or a jump, so the errors there are larger.
KINKS = 10


@dataclass(frozen=True)
class Pulse:
    """Its height is about 1, and so is its width in z."""

    text: str
    area: Curve  # from minus infinity up to z


def clipped(z: float) -> float:
    return max(-1, min(z, 1))


def log_cosh(z: float) -> float:
    return abs(z) + math.log1p(math.exp(-2 * abs(z)))


PULSES = [
    Pulse("exp(-{z}^2)", lambda z: math.sqrt(math.pi) / 2 * (1 + math.erf(z))),
    Pulse("exp(-abs({z}))", lambda z: math.exp(z) if z < 0 else 2 - math.exp(-z)),
    Pulse("1/(1 + {z}^2)", lambda z: math.atan(z) + math.pi / 2),
    Pulse("(tanh({z} + 1) - tanh({z} - 1))", lambda z: 2 + log_cosh(z + 1) - log_cosh(z - 1)),
    Pulse("(1 - tanh({z})^2)", lambda z: 1 + math.tanh(z)),
    Pulse("max(0, 1 - abs({z}))", lambda z: 0.5 + clipped(z) * (1 - abs(clipped(z)) / 2)),
    Pulse("max(0, 1 - {z}^2)", lambda z: 2 / 3 + clipped(z) - clipped(z) ** 3 / 3),
    Pulse("max(0, min(1 + {z}, 1 - {z}))", lambda z: 0.5 + clipped(z) * (1 - abs(clipped(z)) / 2)),
    Pulse("noEvent(if abs({z}) < 1 then 1 else 0)", lambda z: 1 + clipped(z)),
    Pulse("noEvent(if {z} > -1 and {z} < 1 then 1 else 0)", lambda z: 1 + clipped(z)),
]

TRAIN = """function train
  input Real t, period, width;
  output Real y;
algorithm
  y := if mod(t, period) > period/2 and mod(t, period) < period/2 + width then 1 else 0;
end train;
"""


def narrow(p: Problem) -> float:
    return p.random.choice([1e-2, 1e-3, 1e-4, 1e-5]) * p.between(0.5, 2)


def integrate_pulse(p: Problem, place: str, speed: str, place_at: Curve) -> None:
    """The place goes from 0 to 1, and the pulse lies somewhere on its way."""
    unit, centre, width = p.unit(), p.between(0.1, 0.9), narrow(p)
    pulse, level = p.random.choice(PULSES), p.random.choice([0, 1])
    x = p.state("x", unit, level * unit)
    height = pulse.text.format(z=f"(({place} - {p.given(centre)})/{p.given(width)})")
    write = p.equal if "noEvent" in height else p.smooth
    write(f"der({x})", f"{p.given(unit / p.span / width)}*{speed}*{height}")
    before = pulse.area(-centre / width)

    def total(time: float) -> float:
        return unit * (level + pulse.area((place_at(time) - centre) / width) - before)

    solution = p.solution({x: KINKS * total(1)})
    solution.steep = place != p.clock
    solution.piece(0, formula({x: total}))


def travel(p: Problem) -> tuple[str, str, Curve]:
    """A state that goes from 0 to 1, at a steady or a rising speed: its place, speed and path."""
    metre, power = p.unit(), p.random.choice([1, 2])
    s, speed = p.state("s", metre, 0), "1" if power == 1 else f"2*{p.clock}"
    p.smooth(f"der({s})", f"{p.given(metre / p.span)}*{speed}")
    return f"{s}/{p.given(metre)}", speed, lambda time: time**power


def pulse_in_time(p: Problem) -> None:
    integrate_pulse(p, p.clock, "1", lambda time: time)


def pulse_along_state(p: Problem) -> None:
    integrate_pulse(p, *travel(p))


def pulse_train(p: Problem) -> None:
    """From a function, whose mod and relations make no events."""
    unit, count, duty = p.unit(), p.random.choice([1, 3, 10, 30]), p.random.choice([0.1, 0.01, 0.002])
    x = p.state("x", unit, 0)
    p.uses(TRAIN)
    p.equal(f"der({x})", f"{p.given(unit / p.span / duty)}*train({p.clock}, {1 / count}, {duty / count})")

    def total(time: float) -> float:
        whole, phase = divmod(time * count, 1)
        return unit * (whole + max(0, min((phase - 0.5) / duty, 1))) / count

    p.solution({x: KINKS * unit}).piece(0, formula({x: total}))


def brief_relation(p: Problem) -> None:
    """It is true only while a place is within a narrow range."""
    entry, width = p.between(0.3, 0.9), narrow(p)
    place, _, place_at = travel(p) if p.chance(0.7) else (p.clock, "1", lambda time: time)
    z = f"(({place} - {p.given(place_at(entry) + width)})/{p.given(width)})"
    forms = [
        f"abs({z}) < 1",
        f"{z}^2 < 1",
        f"{z} > -1 and {z} < 1",
        f"exp(-{z}^2) > exp(-1)",
        f"1/(1 + {z}^2) > 0.5",
        f"max(0, 2 - abs({z})) > 1",
        f"min({z} + 1, 1 - {z}) > 0",
    ]
    n, stamp = p.discrete("Integer", "n", 0), p.discrete("Real", "stamp", 0)
    p.add(when(p.random.choice(forms), f"{n} = pre({n}) + 1", f"{stamp} = {p.clock}"))
    solution = p.solution({n: 0, stamp: 1})
    solution.holds(0, {n: 0, stamp: 0})
    solution.holds(entry, {n: 1, stamp: entry})


def rectified_sine(p: Problem) -> None:
    """The integral of the crests of a fast sine. Round numbers of periods invite aliasing."""
    unit, level = p.unit(), p.random.choice([0, 0.5, 0.9, 0.99])
    periods = p.random.choice([50, 100, 200, p.between(20, 200)])
    rise = math.asin(level)

    def crest(phase: float) -> float:
        phase = max(rise, min(phase, math.pi - rise))
        return math.cos(rise) - math.cos(phase) - level * (phase - rise)

    u, x = p.real("u", 1), p.state("x", unit, 0)
    p.smooth(u, f"sin({math.tau * periods}*{p.clock}) - {level}")
    forms = [f"max(0, {u})", f"({u} + abs({u}))/2", f"noEvent(if {u} > 0 then {u} else 0)"]
    p.equal(f"der({x})", f"{p.given(unit / p.span * math.tau / crest(math.pi))}*{p.random.choice(forms)}")

    def total(time: float) -> float:
        whole, share = divmod(time * periods, 1)
        return unit * (whole + crest(math.tau * share) / crest(math.pi)) / periods

    p.solution({x: KINKS * unit}).piece(0, formula({x: total}))
