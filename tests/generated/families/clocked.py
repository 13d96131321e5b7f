"""Models whose events come at known times: samplers, counters, steps and delays."""

import math
from fractions import Fraction

from ..model import Block, Equal, when
from ..problem import Problem
from .shapes import formula, polynomial, relaxation, wave


def draw_clock(p: Problem) -> tuple[str, list[Fraction]]:
    """A call of sample, and its ticks. Those of two clocks meet, but for rounding."""
    period = Fraction(1, p.random.choice([2, 3, 5, 7, 10, 20, 30]))
    first = p.random.choice([Fraction(0), Fraction(0), period, Fraction(1, 10), -2 * period])
    ticks = [first + k * period for k in range(int((1 - first) / period) + 1)]
    call = f"sample({p.given(p.time(float(first)))}, {p.given(float(period) * p.span)})"
    return call, [tick for tick in ticks if tick >= 0]


def sampled_control(p: Problem) -> None:
    unit, rate, gain, level = p.unit(), p.between(1, 5), p.between(0.1, 0.6), p.signed(0, 1)
    x = p.state("x", unit, level * unit)
    u, total = p.discrete("Real", "u", 0), p.discrete("Real", "total", 0)
    clock, ticks = draw_clock(p)
    p.smooth(f"der({x})", f"{p.given(rate / p.span)}*({u} - {x})")
    error = f"({p.given(unit)} - {p.random.choice([x, f'pre({x})'])})"
    laws = {total: f"pre({total}) + {error}", u: f"{gain}*({error} + {total}/4)"}
    if p.chance(0.3):
        p.model.algorithms.append(when(clock, *(f"{name} := {law}" for name, law in laws.items())))
    else:
        p.add(when(clock, *(f"{name} = {law}" for name, law in laws.items())))
    solution = p.solution({x: unit, u: unit}, timed=True)
    curve, errors = relaxation(0, unit, level, 0, rate), 0.0
    solution.piece(0, formula({x: curve, u: 0}))
    for tick in map(float, ticks):
        level = curve(tick) / unit
        errors += 1 - level
        held = gain * (1 - level + errors / 4)
        curve = relaxation(tick, unit, level, held, rate)
        solution.piece(tick, formula({x: curve, u: held * unit}))


def counters(p: Problem) -> None:
    """Two clocks, and discrete variables that depend on which of them tick together."""
    (first, ticks), (second, tocks) = draw_clock(p), draw_clock(p)
    a, b = p.declare("Boolean", "tick"), p.declare("Boolean", "tock")
    n, mix, either, late, carry = (p.discrete("Integer", "n", 0) for _ in range(5))
    odd = p.discrete("Boolean", "odd", False)
    p.equal(a, first)
    p.equal(b, second)
    p.add(
        when(a, f"{n} = pre({n}) + 1"),
        Block(
            {
                f"when {a} then": [f"{mix} = mod(3*pre({mix}) + {n}, 17)"],
                f"elsewhen {b} then": [f"{mix} = rem(pre({mix}) - 20, 7)"],
            }
        ),
        when(f"{{{a}, {b}}}", f"{either} = pre({either}) + 1"),
        when(b, f"{late} = pre({n}) - div({n}, 2)"),
        Equal(odd, f"(mod({n}, 2) == 1)"),
        when(p.random.choice([odd, f"edge({odd})", f"pre({odd})"]), f"{carry} = pre({carry}) + {n}"),
    )
    values = dict.fromkeys([n, mix, either, late, carry], 0.0)
    solution = p.solution(dict(values), timed=True)
    solution.holds(0, values)
    for time in sorted({*ticks, *tocks}):
        old, values = values, dict(values)
        values[either] += 1
        if time in ticks:
            values[n] += 1
            values[mix] = (3 * old[mix] + values[n]) % 17
            values[carry] += values[n] % 2 * values[n]
        else:
            values[mix] = math.fmod(old[mix] - 20, 7)
        if time in tocks:
            values[late] = old[n] - values[n] // 2
        solution.holds(float(time), values)


def staircase(p: Problem) -> None:
    """The integral of a count of periods, which can be written in many ways."""
    unit, steps = p.unit(), p.random.choice([2, 3, 5, 10, 20, p.between(2, 30)])
    x, n, period = p.state("x", unit, 0), p.real("n", 1), p.given(p.span / steps)
    elapsed = f"(time - {p.given(p.start)})"
    forms = [
        f"floor({steps}*{p.clock})",
        f"integer({elapsed}/{period})",
        f"div({elapsed}, {period})",
        f"({elapsed} - mod({elapsed}, {period}))/{period}",
        f"({elapsed} - rem({elapsed}, {period}))/{period}",
        f"-ceil(-{elapsed}/{period})",
    ]
    if p.chance(0.25):
        due, count = p.discrete("Real", "due", p.time(1 / steps)), p.discrete("Integer", "n", 0)
        p.add(when(f"time >= pre({due})", f"{due} = pre({due}) + {period}", f"{count} = pre({count}) + 1"))
        forms = [count]
    p.equal(n, p.random.choice(forms))
    p.smooth(f"der({x})", f"{p.given(unit / p.span / steps)}*{n}")
    solution = p.solution({x: unit, n: 1})
    for k in range(int(steps) + 2):
        area = k * (k - 1) / 2 / steps**2
        solution.piece(k / steps, formula({x: polynomial(k / steps, unit, area, k / steps), n: k}))


def delayed_signal(p: Problem) -> None:
    """A sine with a jump, through one delay or two."""
    unit, w, jump = p.unit(), p.between(2, 25), p.random.randint(1, 6) / 10
    u, y = p.real("u", unit), p.real("y", unit)
    p.equal(u, f"{p.given(unit)}*(sin({w}*{p.clock}) + (if {p.reached(jump)} then 1 else 0))")
    lags = [p.random.choice([0, 0.1, 0.25, 1e-3, p.between(0, 0.3)]) for _ in range(p.random.randint(1, 2))]
    text = u
    for each in lags:
        text = f"delay({text}, {p.given(each * p.span)})"
    lag, drift = sum(lags), 0.0
    if p.chance(0.3):
        drift = p.between(0.1, 0.5)
        text = f"delay({u}, {p.span}*({lag} + {drift}*{p.clock}), {2 * p.span})"
    p.equal(y, text)
    solution = p.solution({y: unit})
    low, high = (formula({y: wave(unit, level, 1, w * (1 - drift), -w * lag)}) for level in (0, 1))
    solution.piece(0, lambda time: low(max(time, lag / (1 - drift))))  # that kink is no event
    solution.piece((lag + jump) / (1 - drift), high)


def delayed_feedback(p: Problem) -> None:
    """x' = -k x(t - lag), which the method of steps solves by a polynomial for each lag."""
    unit, lag, gain = p.unit(), p.random.choice([0.1, 0.25, 0.02, p.between(0.05, 0.6)]), p.between(1, 4)
    x = p.state("x", unit, unit)
    p.equal(f"der({x})", f"-{p.given(gain / p.span)}*delay({x}, {p.given(lag * p.span)})")

    def curve(time: float) -> float:
        orders = range(int(time / lag) + 2)
        return unit * sum((-gain * (time - (k - 1) * lag)) ** k / math.factorial(k) for k in orders)

    p.solution({x: unit}).piece(0, formula({x: curve}))
