"""The closed forms that hybrid solutions are pieced together from."""

import math
from collections.abc import Callable

from ..solution import Formula

Curve = Callable[[float], float]


def polynomial(begin: float, unit: float, *coefficients: float) -> Curve:
    return lambda t: unit * sum(c * (t - begin) ** k for k, c in enumerate(coefficients))


def relaxation(begin: float, unit: float, start: float, goal: float, rate: float) -> Curve:
    return lambda t: unit * (goal + (start - goal) * math.exp(-rate * (t - begin)))


def wave(unit: float, level: float, height: float, frequency: float, phase: float) -> Curve:
    return lambda t: unit * (level + height * math.sin(frequency * t + phase))


def formula(curves: dict[str, Curve | float]) -> Formula:
    return lambda t: {name: curve(t) if callable(curve) else curve for name, curve in curves.items()}


def crossings(frequency: float, phase: float, level: float) -> list[float]:
    """The times from 0 to a little past 1 at which sin(frequency t + phase) passes the level."""
    first = math.asin(level)
    turns = range(-1, int((frequency + phase) / math.tau) + 3)
    angles = [angle + k * math.tau for k in turns for angle in (first, math.pi - first)]
    return [(angle - phase) / frequency for angle in angles if angle > phase]
