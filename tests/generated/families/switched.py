"""Models that switch when a continuous value passes a threshold."""

import math

from ..model import Block, Equal, loop, when
from ..problem import Problem
from ..solution import Solution
from .shapes import crossings, formula, polynomial, relaxation, wave


def write_hysteresis(p: Problem, cold: str, hot: str) -> str:
    on = p.discrete("Boolean", "on", True)
    form = p.random.randrange(5)
    if form == 0:
        p.add(Block({f"when {hot} then": [f"{on} = false"], f"elsewhen {cold} then": [f"{on} = true"]}))
    elif form == 1:
        p.add(when(f"{{{hot}, {cold}}}", f"{on} = not pre({on})"))
    elif form == 2:
        p.equal(on, f"({cold} or pre({on}) and not {hot})")
    elif form == 3:
        p.equal(on, f"if pre({on}) then not {hot} else {cold}")
    else:
        branches = {f"if {hot} then": f"{on} := false", f"elseif {cold} then": f"{on} := true"}
        p.model.algorithms.append(Block({heading: [body] for heading, body in branches.items()}))
    return on


def thermostat(p: Problem) -> None:
    unit, rate, low, high = p.unit(), p.between(2, 8), p.between(0.2, 0.4), p.between(0.6, 0.8)
    level = p.random.choice([0, low, p.between(0, high - 0.1)])
    T = p.state("T", unit, level * unit)
    on = write_hysteresis(p, f"{T} < {p.given(low * unit)}", f"{T} > {p.given(high * unit)}")
    switches = p.discrete("Integer", "n", 0)
    p.add(when(f"change({on})", f"{switches} = pre({switches}) + 1"))
    p.equal(f"der({T})", f"{p.given(rate / p.span)}*((if {on} then {p.given(unit)} else 0) - {T})")
    solution, time, count = p.solution({T: unit, on: 0, switches: 0}), 0.0, 0
    while time < 1.1:
        goal, limit = (0, low) if count % 2 else (1, high)
        solution.piece(time, formula({T: relaxation(time, unit, level, goal, rate), on: goal, switches: count}))
        time, level, count = time + math.log((level - goal) / (limit - goal)) / rate, limit, count + 1


def sawtooth(p: Problem) -> None:
    """Twins, whose state events fall together, and on those of the rows and of other clocks."""
    teeth = p.random.choice([2, 5, 10, 20, p.between(2, 20)])
    for _ in range(p.random.randint(1, 3)):
        unit = p.unit()
        x, n, top = p.state("x", unit, 0), p.discrete("Integer", "n", 0), p.given(unit)
        p.smooth(f"der({x})", p.given(teeth * unit / p.span))
        reset = p.random.choice(["0", f"pre({x}) - {top}"])
        p.add(when(f"{x} {p.random.choice(['>', '>='])} {top}", f"reinit({x}, {reset})", f"{n} = pre({n}) + 1"))
        solution = p.solution({x: unit, n: 0})
        for k in range(int(teeth) + 2):
            solution.piece(k / teeth, formula({x: polynomial(k / teeth, unit, 0, teeth), n: k}))


def limiter(p: Problem) -> None:
    """A clipped sine, and its integral."""
    unit, w, phase = p.unit(), p.between(3, 40), p.random.choice([0, p.between(0, 6)])
    low, high = p.random.choice([0, -p.between(0.1, 0.95)]), p.between(0.1, 0.99)
    u, y, x = p.real("u", unit), p.real("y", unit), p.state("x", unit, 0)
    least, most = p.given(low * unit), p.given(high * unit)
    p.smooth(u, f"{p.given(unit)}*sin({w}*{p.clock} + {phase})")
    clipped = f"if {u} > {most} then {most} elseif {u} < {least} then {least} else {u}"
    forms = [clipped, f"smooth(0, {clipped})", f"noEvent({clipped})", f"max({least}, min({u}, {most}))"]
    form = p.random.randrange(len(forms))
    p.equal(y, forms[form])
    p.smooth(f"{p.span}*der({x})", y)
    solution, area = Solution({}), 0.0
    times = [0, *sorted(crossings(w, phase, low) + crossings(w, phase, high))]
    for begin, end in zip(times, times[1:]):
        middle = math.sin(w * (begin + end) / 2 + phase)
        if low < middle < high:
            offset = area + math.cos(w * begin + phase) / w
            value, integral = wave(unit, 0, 1, w, phase), wave(unit, offset, -1 / w, w, phase + math.pi / 2)
        else:
            limit = max(low, min(middle, high))
            value, integral = polynomial(0, unit, limit), polynomial(begin, unit, area, limit)
        solution.piece(begin, formula({y: value, x: integral}))
        area = integral(end) / unit
    # No step's estimate of its error holds at a kink, and the last two forms make no event there.
    sizes = {y: unit, x: unit * (1 if form < 2 else 10)}
    p.solution(sizes).piece(0, lambda t: solution.formula_at(t)(t))


def diode(p: Problem, volt: float, ampere: float, leak: float = 0) -> tuple[str, str]:
    """The voltage and current of an ideal one, as functions of a place on its characteristic."""
    v, i, s, off = p.real("v", volt), p.real("i", ampere), p.real("s", 1), p.declare("Boolean", "off")
    p.equal(off, f"({s} < 0)")
    p.equal(v, f"{p.given(volt)}*{s}*(if {off} then 1 else {leak})")
    p.equal(i, f"{p.given(ampere)}*{s}*(if {off} then {leak} else 1)")
    return v, i


def rectifier(p: Problem) -> None:
    """One diode, or a bridge of four, charges a battery through a resistor."""
    volt, ampere, w, phase = p.unit(), p.unit(), p.between(5, 30), p.random.choice([0, p.between(0, 6)])
    battery, bridge = p.random.choice([0, p.between(0.1, 0.9)]), p.chance(0.5)
    source = f"{p.given(volt)}*sin({w}*{p.clock} + {phase})"
    load = p.real("i", ampere)
    drop = f"{p.given(volt / ampere)}*{load} + {p.given(battery * volt)}"
    if bridge:
        (v1, i1), (v2, i2), (v3, i3), (v4, i4) = (diode(p, volt, ampere, 1e-9) for _ in range(4))
        p.add(Equal(f"{v1} - {v2}", source), Equal(f"{v4} - {v3}", source))
        p.add(Equal(f"{v1} + {v3} + {drop}", "0"), Equal(f"{i1} + {i2}", load), Equal(f"{i3} + {i4}", load))
    else:
        v, i = diode(p, volt, ampere)
        p.add(Equal(f"{v} + {drop}", source), Equal(i, load))

    def current(time: float) -> float:
        supply = math.sin(w * time + phase)
        return ampere * max(0, (abs(supply) if bridge else supply) - battery)

    p.solution({load: ampere}).piece(0, formula({load: current}))


def resonant_charger(p: Problem) -> None:
    """A diode ends the first half swing of a coil and a capacitor, at twice the supply."""
    volt, ampere, w, closing = p.unit(), p.unit(), p.between(5, 30), p.random.randint(0, 5) / 10
    p.stiff = True
    u, coil = p.state("u", volt, 0), p.state("i", ampere, 0)
    v, i = diode(p, volt, ampere, 1e-9)
    supply = f"(if {p.reached(closing)} then {p.given(volt)} else 0)"
    p.smooth(i, coil)
    p.equal(f"{p.given(volt / ampere * p.span / w)}*der({coil})", f"{supply} - {v} - {u}")
    p.smooth(f"{p.given(ampere / volt * p.span / w)}*der({u})", coil)
    solution = p.solution({u: volt, coil: ampere})
    solution.holds(0, {u: 0, coil: 0})
    swing = {u: wave(volt, 1, -1, w, math.pi / 2 - w * closing), coil: wave(ampere, 0, 1, w, -w * closing)}
    solution.piece(closing, formula({**swing}))
    solution.holds(closing + math.pi / w, {u: 2 * volt, coil: 0})


def bank(p: Problem) -> None:
    """An array of timers, each with events of its own, in a loop."""
    n, unit = p.random.choice([2, 8, 9, 16]), p.unit()
    x = p.real("x", unit, "each start = 0", "each fixed = true", sizes=f"[{n}]")
    done = p.declare("Boolean", "done", sizes=f"[{n}]")
    stamp = p.declare("Real", "stamp", "each start = 0", "each fixed = true", sizes=f"[{n}]")
    total, top, rate = p.declare("Integer", "total"), p.given(unit), p.given(unit / p.span / 2)
    p.add(
        loop(f"i in 1:{n}", Equal(f"{done}[i]", f"({x}[i] >= {top})")),
        loop(f"i in 1:{n}", when(f"{done}[i]", f"{stamp}[i] = {p.clock}")),
        Equal(f"der({x})", f"{{if {done}[i] then 0 else {rate}*(1 + div(i, 2)) for i in 1:{n}}}"),
        Equal(total, f"sum(if {done}[i] then i else 0 for i in 1:{n})"),
    )
    ends = {k: 2 / (1 + k // 2) for k in range(1, n + 1)}
    for k, end in ends.items():
        item, time = f"{x}[{k}]", f"{stamp}[{k}]"
        solution = p.solution({item: unit, time: 1})
        solution.piece(0, formula({item: polynomial(0, unit, 0, 1 / end), time: 0}))
        solution.holds(end, {item: unit, time: end})
    solution = p.solution({total: 0})
    for begin in sorted({0, *ends.values()}):
        solution.holds(begin, {total: sum(k for k, end in ends.items() if end <= begin)})


def coinciding_reinits(p: Problem) -> None:
    """Several clauses add to one state, often at one instant. Sums do not depend on their order."""
    unit, rate = p.unit(), p.between(0.5, 5)
    x, doses = p.state("x", unit, 0), dict.fromkeys(range(1, 21), 0.0)
    p.smooth(f"der({x})", f"-{p.given(rate / p.span)}*{x}")
    for _ in range(p.random.randint(2, 4)):
        period, dose = p.random.choice([2, 4, 5, 10]), p.between(0.1, 1)
        after = f"{p.random.choice([x, f'pre({x})'])} + {p.given(dose * unit)}"
        condition = f"sample({p.given(p.time(period / 20))}, {p.given(period / 20 * p.span)})"
        if p.chance(0.3):
            noted = p.discrete("Real", "after", 0)
            p.add(when(condition, f"{noted} = {after}", f"reinit({x}, {noted})"))
        else:
            p.add(when(condition, f"reinit({x}, {after})"))
        for tick in range(period, 21, period):
            doses[tick] += dose
    solution, level = p.solution({x: unit}, timed=True), 0.0
    solution.holds(0, {x: 0})
    for tick, dose in doses.items():
        level = level * math.exp(-rate / 20) + dose
        if dose:
            solution.piece(tick / 20, formula({x: relaxation(tick / 20, unit, level, 0, rate)}))
