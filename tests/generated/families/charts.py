"""Statecharts, and structure that changes during the run. Each is a component."""

import math

from ..problem import Problem
from .clocked import draw_clock
from .shapes import formula, polynomial, relaxation

WASHER = """\
model Washer "fills to a level, waits for a time, and drains for a time"
  parameter Real top, inflow, wait, outflow;
  Real level(start = 0, fixed = true, nominal = top);
  Integer rounds(start = 0);
  event Boolean full = level >= top;
equation
  der(level) = if Cycle.Filling.active then inflow elseif Cycle.Draining.active then -outflow*level else 0;
statechart
  state Cycle extends State;
    State Filling(isInitial = true), Waiting, Draining;
    transition Filling -> Waiting event full end transition;
    transition Waiting -> Draining guard timeInState() >= wait end transition;
    transition Draining -> Filling guard level < top/2 action rounds := rounds + 1; end transition;
  end Cycle;
end Washer;
"""

CLUTCH = """\
model Clutch "slips until both sides are equally fast, and is then rigid until it opens"
  parameter Real speed, grip, drive, ratio;
  input Boolean opens;
  Real fast(start = speed, fixed = true, nominal = speed), slow(start = 0, fixed = true, nominal = speed);
  Real torque(nominal = grip);
equation
  der(fast) = drive - torque;
  ratio*der(slow) = torque;
  if Mode.Locked.active then
    fast = slow;
  else
    torque = if Mode.Open.active then 0 else grip;
  end if;
statechart
  state Mode extends State;
    State Slipping(isInitial = true), Locked, Open;
    transition Slipping -> Locked guard fast <= slow end transition;
    transition Locked -> Open guard opens end transition;
  end Mode;
end Clutch;
"""

DOSES = """\
model Dose
  parameter Real rate;
  Real amount(fixed = true);
equation
  der(amount) = -rate*amount;
end Dose;
model Doses "each tick replaces the oldest of three"
  parameter Real rate, amount;
  input Boolean tick;
  event Boolean due = tick;
  dynamic Dose dose[3];
  Integer given(start = 0);
  Real total = sum(if isAdded(dose[i]) then dose[i].amount else 0 for i in 1:3);
statechart
  state Giving extends State;
    State Ready(isInitial = true);
    transition Ready -> Ready event due action
      dose[mod(given, 3) + 1] := new Dose(rate = rate, amount(start = amount, nominal = amount));
      add(dose[mod(given, 3) + 1]);
      given := given + 1;
    end transition;
  end Giving;
end Doses;
"""


def component(p: Problem, classes: str, type_: str, **values: float | str) -> str:
    p.uses(classes)
    return p.declare(type_, "part", *(f"{name} = {value}" for name, value in values.items()))


def washer(p: Problem) -> None:
    unit, inflow, outflow = p.unit(), p.random.choice([5, 10, p.between(4, 20)]), p.between(5, 20)
    wait = p.random.choice([0, 0.1, 0.05, p.between(0, 0.2)])
    rates = {"inflow": inflow * unit / p.span, "outflow": outflow / p.span}
    name = component(p, WASHER, "Washer", top=unit, wait=wait * p.span, **rates)
    level, rounds = f"{name}.level", f"{name}.rounds"
    solution, time, count = p.solution({level: unit, rounds: 0}), 0.0, 0
    while time < 1.1:
        start = 0.5 if count else 0
        full = time + (1 - start) / inflow
        solution.piece(time, formula({level: polynomial(time, unit, start, inflow), rounds: count}))
        solution.holds(full, {level: unit, rounds: count})
        solution.piece(full + wait, formula({level: relaxation(full + wait, unit, 1, 0, outflow), rounds: count}))
        time, count = full + wait + math.log(2) / outflow, count + 1


def clutch(p: Problem) -> None:
    unit, grip, drive, ratio = p.unit(), p.between(3, 8), p.signed(0, 1), p.between(0.5, 3)
    locks, opens = 1 / (grip + grip / ratio - drive), p.random.randint(6, 10) / 10
    rates = {"grip": grip * unit / p.span, "drive": drive * unit / p.span}
    name = component(p, CLUTCH, "Clutch", speed=unit, ratio=ratio, opens=p.reached(opens), **rates)
    fast, slow = f"{name}.fast", f"{name}.slow"
    solution = p.solution({fast: unit, slow: unit})
    together = polynomial(locks, unit, grip / ratio * locks, drive / (1 + ratio))
    last = together(opens)
    solution.piece(0, formula({fast: polynomial(0, unit, 1, drive - grip), slow: polynomial(0, unit, 0, grip / ratio)}))
    solution.piece(locks, formula({fast: together, slow: together}))
    solution.piece(opens, formula({fast: polynomial(opens, 1, last, drive * unit), slow: last}))


def doses(p: Problem) -> None:
    unit, rate, (clock, ticks) = p.unit(), p.between(1, 8), draw_clock(p)
    total = component(p, DOSES, "Doses", rate=rate / p.span, amount=unit, tick=clock) + ".total"
    solution = p.solution({total: unit}, timed=True)
    solution.holds(0, {total: 0})
    for count, tick in enumerate(ticks, 1):
        level = sum(math.exp(-rate * (tick - given)) for given in ticks[:count][-3:])
        solution.piece(float(tick), formula({total: relaxation(float(tick), unit, level, 0, rate)}))
