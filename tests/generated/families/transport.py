"""Signals with kinks, through chains of delays and pipes."""

import math

from ..problem import Problem
from .shapes import Curve, formula


def kinked_signal(p: Problem) -> tuple[str, Curve, Curve]:
    """Its text, its value and its integral. It is zero up to a kink that makes no event."""
    onset, w = p.random.choice([0, p.between(0, 0.3)]), p.between(3, 20)
    width = p.random.choice([0.1, 0.01, 0.001])
    since = f"max(0, {p.clock} - {onset})"
    forms: list[tuple[str, Curve, Curve]] = [
        (since, lambda s: s, lambda s: s**2 / 2),
        (f"sin({w}*{since})", lambda s: math.sin(w * s), lambda s: (1 - math.cos(w * s)) / w),
        (
            f"min(1, {since}/{width})",
            lambda s: min(1, s / width),
            lambda s: s - width / 2 if s > width else s**2 / width / 2,
        ),
    ]
    text, value, integral = p.random.choice(forms)
    return text, lambda t: value(max(0, t - onset)), lambda t: integral(max(0, t - onset))


def through_pipe(p: Problem, inflow: str, lag: float, unit: float) -> str:
    ends, inflows = [p.real("out", unit), p.real("out", unit)], [inflow, "0"]
    outlet, motion = ends[1], f"{p.clock}/{lag}, true"
    if p.chance(0.5):
        outlet, motion, inflows = ends[0], f"-{p.clock}/{lag}, false", inflows[::-1]
    p.add(f"({', '.join(ends)}) = spatialDistribution({', '.join(inflows)}, {motion}, {{0, 1}}, {{0, 0}})")
    return outlet


def chained_delays(p: Problem) -> None:
    unit, (text, value, integral) = p.unit(), kinked_signal(p)
    signal, total = p.real("u", unit), 0.0
    p.equal(signal, f"{p.given(unit)}*{text}")
    for _ in range(p.random.randint(2, 5)):
        lag = p.random.choice([0, 1e-4, 0.1, p.between(0.01, 0.1), p.between(0.01, 0.1)])
        if lag > 0 and p.chance(0.3):
            signal = through_pipe(p, signal, lag, unit)
        else:
            earlier, signal = signal, p.real("y", unit)
            p.equal(signal, f"delay({earlier}, {p.given(lag * p.span)})")
        total += lag
    x = p.state("x", unit, 0)
    p.smooth(f"{p.span}*der({x})", signal)
    curves = formula({signal: lambda t: unit * value(t - total), x: lambda t: unit * integral(t - total)})
    p.solution({signal: unit, x: unit}).piece(0, curves)
