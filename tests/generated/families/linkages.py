"""Algebraic loops with several solutions, of which the run must keep the one that it starts on."""

import math

from ..problem import Problem
from ..solution import Values


def turning_crank(p: Problem) -> tuple[str, float]:
    """It turns steadily, so nothing but the linkage limits the steps."""
    speed = p.random.choice([-1, 1]) * math.tau * p.random.choice([1, 10, 100, p.between(1, 100)])
    crank = p.state("crank", 1, 0)
    p.smooth(f"der({crank})", p.given(speed / p.span))
    return crank, speed


def four_bar(p: Problem) -> None:
    """A crank of length 1 and a rocker, assembled above or below the line between their pivots."""
    ground, coupler, rocker = p.between(2.8, 3.4), p.between(2.8, 3.2), p.between(2, 2.6)
    side = p.random.choice([-1, 1])
    crank, speed = turning_crank(p)

    def angles(time: float) -> tuple[float, float]:
        x, y = math.cos(speed * time), math.sin(speed * time)
        diagonal = math.hypot(ground - x, y)
        opening = math.acos((diagonal**2 + rocker**2 - coupler**2) / (2 * diagonal * rocker))
        swing = side * math.pi - math.atan2(y, ground - x) - side * opening
        return math.atan2(rocker * math.sin(swing) - y, ground + rocker * math.cos(swing) - x), swing

    a, b = names = [p.real("angle", 1, f"start = {start:.1f}") for start in angles(0)]
    lengths = p.given(coupler), p.given(rocker)
    for part, total in ("cos", p.given(ground)), ("sin", "0"):
        p.smooth(f"{part}({crank}) + {lengths[0]}*{part}({a}) - {lengths[1]}*{part}({b})", total)

    def values(time: float) -> Values:
        return dict(zip(names, angles(time)))

    p.solution(dict.fromkeys(names, 1.0)).piece(0, values)


def slider_crank(p: Problem) -> None:
    """The slider stays on its own side of the crank, although the rod is barely the longer."""
    metre, rod, side = p.unit(), p.between(1.1, 3), p.random.choice([-1, 1])
    crank, speed = turning_crank(p)
    x, radius = p.real("x", metre, f"start = {(1 + side * rod) * metre:.2g}"), p.given(metre)
    p.smooth(f"({x} - {radius}*cos({crank}))^2 + ({radius}*sin({crank}))^2", f"{p.given(rod * metre)}^2")

    def values(time: float) -> Values:
        angle = speed * time
        return {x: metre * (math.cos(angle) + side * math.sqrt(rod**2 - math.sin(angle) ** 2))}

    p.solution({x: metre}).piece(0, values)
