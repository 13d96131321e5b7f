"""The kinds of model. Each is a function that adds equations and their solution to a problem."""

from ..problem import Problem
from . import arrays, charts, clocked, constrained, contacts, drivetrain, manufactured, network
from . import linkages, magnitudes, programs, pulses, switched, transport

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

# These test what the solver must notice by itself. Each stands alone, since the steps that another
# family needs would hide a miss.
SOLITARY_FAMILIES = [
    *[pulses.pulse_in_time, pulses.pulse_along_state] * 2,
    pulses.pulse_train,
    pulses.brief_relation,
    pulses.rectified_sine,
    magnitudes.tiny_beside_large,
    magnitudes.tiny_from_rest,
    magnitudes.decay_and_return,
    magnitudes.small_threshold,
    linkages.four_bar,
    linkages.slider_crank,
    contacts.static_friction,
    switched.coinciding_reinits,
    transport.chained_delays,
]


def draw(seed: int) -> Problem:
    problem = Problem(seed)
    for family in problem.random.choices(FAMILIES, k=problem.random.choice([1, 1, 2, 3])):
        family(problem)
    return problem


def draw_solitary(seed: int) -> Problem:
    problem = Problem(seed)
    problem.needs_error_control, problem.has_nominals = True, False
    problem.random.choice(SOLITARY_FAMILIES)(problem)
    return problem
