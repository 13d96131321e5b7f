"""Simulates the models of one seed, and keeps those that go wrong."""

import csv
import io
import shlex
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from runner.job import Job, Outcome
from runner.models import simulate

from .disguises import Source, disguised, flat
from .families import draw, draw_solitary
from .model import when
from .problem import Problem
from .solution import Row

QUICK_SEEDS = range(100)

# How far a result may be off, in tolerances. These bound the error of one step, and a run has
# some hundreds.
ERROR_GROWTH = 500

# The error of rk4 follows from its step size, whatever the tolerance is.
FIXED_STEP_ERROR = 1e-4


@dataclass(frozen=True)
class Trial:
    problem: Problem
    source: Source
    solver: str
    tolerance: float
    intervals: int  # of the rows, up to the stop time
    stop: float = 1  # a later stop time is never reached, since the model terminates at 1

    def arguments(self) -> list[str]:
        problem = self.problem
        settings = {
            "tstart": problem.time(0),
            "tstop": problem.time(self.stop),
            "interval": problem.span * self.stop / self.intervals,
            "tolerance": self.tolerance,
            "solver": self.solver,
        }
        return [f"--{option}={value}" for option, value in settings.items()]

    def rows(self, table: str) -> list[Row]:
        problem = self.problem
        columns = {name: self.source.column(name) for s in problem.solutions for name in s.sizes}
        return [
            Row(
                (float(cells["time"]) - problem.start) / problem.span,
                {name: float(cells.get(column) or "nan") for name, column in columns.items()},
            )
            for cells in csv.DictReader(io.StringIO(table))
        ]

    def fault_of_rows(self, rows: list[Row]) -> str | None:
        times = [row.time for row in rows]
        if len(set(times)) <= self.intervals // self.stop or times != sorted(times) or abs(times[-1] - 1) > 1e-9:
            return "rows are missing, or out of order"
        accuracy = FIXED_STEP_ERROR if self.solver == "rk4" else ERROR_GROWTH * self.tolerance
        for solution in self.problem.solutions:
            for miss in solution.misses(rows, accuracy):
                return (
                    f"expected {self.source.column(miss.name)} at {self.problem.time(miss.time)}"
                    f" = {miss.expected} +- {miss.margin:.2g}: found {miss.found}"
                )
        return None

    def fault(self, minimo: Path, path: Path, engines: list[str]) -> str | None:
        path.write_text(f"// run: {shlex.join(self.arguments())}\n{self.source.text}")
        try:
            results = [simulate(minimo, path, [f"--engine={e}", *self.arguments()]) for e in engines]
        except subprocess.TimeoutExpired:
            return "it does not end"
        for result in results:
            if result.status:
                return f"exit {result.status}\n{result.messages}"
        if len({result.table for result in results}) > 1:
            return "the engines' rows differ"
        return self.fault_of_rows(self.rows(results[0].table))


def trials(problem: Problem) -> Iterator[tuple[str, Trial, list[str]]]:
    """Each comes with the name of its form, and with its engines."""
    model, random = problem.finished(), problem.random
    solvers = ["auto", "auto", "bdf", "ida"]
    if not problem.stiff:
        solvers += ["adams"] if problem.needs_error_control else ["adams", "rk4"]
    intervals = random.choice([7, 10, 20])
    for form, source in {"plain": flat(model, random), **disguised(model, random)}.items():
        solver = "auto" if form == "plain" else random.choice(solvers)
        trial = Trial(problem, source, solver, random.choice([1e-6, 1e-8]), intervals)
        yield form, trial, ["auto", "vm"] if form == "plain" else [random.choice(["auto", "vm"])]

    # The solution must depend neither on the stop time nor on the rows.
    ending = when(f"time >= {problem.time(1)!r}", 'terminate("done")')
    source = flat(replace(model, equations=[*model.equations, ending]), random)
    stop = random.choice([3, 1000, 10**6])
    intervals = random.choice([1, 500, 7 * stop, 100 * min(stop, 1000)])
    yield "overlong", Trial(problem, source, "auto", 1e-6, intervals, stop), ["auto"]


def faults(build: Path, stem: str, problem: Problem) -> Iterator[str]:
    folder = build / "generated"
    folder.mkdir(exist_ok=True)
    for form, trial, engines in trials(problem):
        path = folder / f"{stem}-{form}.mo"
        if fault := trial.fault(build / "minimo", path, engines):
            yield f"{path} {shlex.join(trial.arguments())}\n{fault}"
        else:
            path.unlink()


def run_seed(name: str, build: Path, seed: int) -> list[Outcome]:
    found = [*faults(build, str(seed), draw(seed)), *faults(build, f"{seed}-solitary", draw_solitary(seed))]
    return [Outcome(name, "\n".join(found) or None)]


def find(build: Path, seeds: range) -> Iterator[Job]:
    for seed in seeds:
        name = f"tests/generated: seed {seed}"
        yield Job(name, partial(run_seed, name, build, seed))
