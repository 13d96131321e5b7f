"""The kinds of model. Each is a function that adds equations and their solution to a problem."""

from ..problem import Problem
from . import arrays, charts, clocked, constrained, contacts, drivetrain, manufactured, network
from . import programs, switched

FAMILIES = [
    *[network.network, manufactured.manufactured, arrays.expressions] * 3,
    *[drivetrain.drivetrain, programs.program] * 2,
    arrays.plate,
    charts.washer,
    charts.clutch,
    charts.doses,
    constrained.bead,
    constrained.trimmed,
    clocked.sampled_control,
    clocked.counters,
    clocked.staircase,
    clocked.delayed_signal,
    clocked.delayed_feedback,
    contacts.ball,
    contacts.collision,
    contacts.relay,
    contacts.friction,
    switched.bank,
    switched.thermostat,
    switched.sawtooth,
    switched.limiter,
    switched.rectifier,
    switched.resonant_charger,
]


def draw(seed: int) -> Problem:
    problem = Problem(seed)
    for family in problem.random.choices(FAMILIES, k=problem.random.choice([1, 1, 2, 3])):
        family(problem)
    return problem
