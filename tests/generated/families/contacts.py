"""Impacts, resting and sliding: see docs/hybrid.md."""

import math

from ..model import when
from ..problem import Problem
from .shapes import formula, polynomial, wave


def ball(p: Problem) -> None:
    """Dropped on a floor that may rise or sink. Mostly it comes to rest before the end."""
    metre, fall, bounce = p.unit(), p.random.choice([0.1, 0.2, p.between(0.08, 0.4)]), p.between(0.2, 0.8)
    speed, gravity = metre / p.span, 2 / fall**2
    ground, lift = p.random.choice([0, 0, p.signed(0, 2)]), p.random.choice([0, 0, p.signed(0, 1)])
    h, v = p.state("h", metre, (ground + 1) * metre), p.state("v", speed, lift * speed)
    floor = f"{p.given(ground * metre)} + {p.given(lift * metre)}*{p.clock}"
    p.smooth(f"der({h})", v)
    p.smooth(f"der({v})", p.given(-gravity * speed / p.span))
    rise = p.given(lift * speed)
    conditions = [f"{h} <= {floor}", f"{h} < {floor}", f"{floor} - {h} > 0", f"{h} <= {floor} and {v} < {rise}"]
    p.add(when(p.random.choice(conditions), f"reinit({v}, {rise} - {p.given(bounce)}*(pre({v}) - {rise}))"))

    solution = p.solution({h: metre, v: speed * gravity})

    def fly(begin: float, height: float, upward: float) -> None:
        path = polynomial(begin, metre, ground + lift * begin + height, lift + upward, -gravity / 2)
        solution.piece(begin, formula({h: path, v: polynomial(begin, speed, lift + upward, -gravity)}))

    fly(0, 1, 0)
    time, flight = fall, 2 * fall * bounce
    while flight > fall / 10:  # the times of lower bounces are ill-conditioned
        fly(time, 0, gravity * flight / 2)
        time, flight = time + flight, flight * bounce
    solution.holds(time, {})
    rest = time + flight / (1 - bounce) + 0.01
    solution.piece(rest, formula({h: polynomial(0, metre, ground, lift), v: lift * speed}))


def collision(p: Problem) -> None:
    metre, meeting, bounce = p.unit(), p.random.randint(1, 9) / 10, p.random.choice([1, 0.5, 0.9])
    speed, share = metre / p.span, p.between(0.1, 0.9)
    before = [p.between(0.5, 2), p.between(-1, 0.2)]
    closing = before[0] - before[1]
    kicks = [-(1 + bounce) * share, (1 + bounce) * (1 - share)]
    s = [p.state("s", metre, -u * meeting * metre) for u in before]
    v = [p.state("v", speed, u * speed) for u in before]
    jumps = [f"reinit({v[k]}, pre({v[k]}) + {p.given(kicks[k])}*(pre({v[0]}) - pre({v[1]})))" for k in (0, 1)]
    touch = f"{s[0]} >= {s[1]}"
    p.add(*([when(touch, *jumps)] if p.chance(0.5) else [when(touch, jump) for jump in jumps]))
    for k in 0, 1:
        p.smooth(f"der({s[k]})", v[k])
        p.smooth(f"der({v[k]})", "0")
        solution = p.solution({s[k]: metre, v[k]: speed})
        for begin, u in (0, before[k]), (meeting, before[k] + kicks[k] * closing):
            solution.piece(begin, formula({s[k]: polynomial(meeting, metre, 0, u), v[k]: u * speed}))


def relay(p: Problem) -> None:
    """It drives x to its goal, and holds it there until a growing load is too much."""
    unit, goal, side = p.unit(), p.random.choice([0, p.signed(0, 1)]), p.random.choice([-1, 1])
    arrival, release = p.random.choice([0, 0.1, 0.2, p.between(0, 0.4)]), p.random.choice([0.5, 0.7, 1.3])
    start = side * (arrival - side * arrival**2 / (2 * release))
    x, u = p.state("x", unit, (goal + start) * unit), p.real("u", 1)
    level = p.given(goal * unit)
    forms = [f"if {x} > {level} then -1 else 1", f"if {x} <= {level} then 1 else -1"]
    p.equal(u, p.random.choice(forms))
    p.smooth(f"der({x})", f"{p.given(unit / p.span)}*({u} + {p.clock}/{release})")
    solution, growth = p.solution({x: unit, u: 1}), 1 / (2 * release)
    solution.piece(0, formula({x: polynomial(0, unit, goal + start, -side, growth), u: -side}))
    solution.piece(arrival, formula({x: goal * unit, u: polynomial(0, 1, 0, -1 / release)}))
    solution.piece(release, formula({x: polynomial(release, unit, goal, 0, growth), u: -1}))


def friction(p: Problem) -> None:
    """A mass on a spring, with dry friction: each swing is shorter by twice the range in which it sticks."""
    metre, w, grip = p.unit(), p.between(8, 25), p.between(0.06, 0.4)
    speed = metre * w / p.span
    x, v = p.state("x", metre, metre), p.state("v", speed, 0)
    force = p.given(grip * metre)
    forms = [f"if {v} > 0 then {force} else -{force}", f"if {v} > 0 then {force} elseif {v} < 0 then -{force} else 0"]
    p.smooth(f"der({x})", v)
    p.equal(f"der({v})", f"-{p.given((w / p.span) ** 2)}*({x} + ({p.random.choice(forms)}))")
    solution = p.solution({x: metre, v: speed})
    time, turn = 0.0, 1.0
    while abs(turn) > grip:
        centre = math.copysign(grip, turn)
        path = wave(metre, centre, turn - centre, w, math.pi / 2 - w * time)
        solution.piece(time, formula({x: path, v: wave(speed, 0, centre - turn, w, -w * time)}))
        time, turn = time + math.pi / w, 2 * centre - turn
    solution.holds(time, {x: turn * metre, v: 0})


def static_friction(p: Problem) -> None:
    """A block slides to rest, and its own branch for v = 0 holds it until a rising force breaks it away."""
    speed, grip, side = p.unit(), p.between(1.2, 2), p.random.choice([-1, 1])
    stop, release = p.random.choice([0, p.between(0.05, 0.25)]), p.between(0.6, 0.9)
    growth = grip / release
    start = stop - growth * stop**2 / 2
    v, force = p.state("v", speed, side * start * speed), p.real("force", 1)
    p.smooth(force, f"{p.given(side * growth)}*{p.clock}")
    held = [
        f"max(-{grip}, min({grip}, {force}))",
        f"(if abs({force}) <= {grip} then {force} elseif {force} > 0 then 1 else -1)",
    ]
    drag = f"if {v} > 0 then 1 elseif {v} < 0 then -1 else {p.random.choice(held)}"
    p.equal(f"der({v})", f"{p.given(speed / p.span)}*({force} - ({drag}))")
    solution = p.solution({v: speed})
    solution.piece(0, formula({v: polynomial(0, side * speed, start, -1, growth / 2)}))
    solution.holds(stop, {v: 0})
    solution.piece(release, formula({v: polynomial(release, side * speed, 0, grip - 1, growth / 2)}))
