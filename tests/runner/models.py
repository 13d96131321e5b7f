"""The model tests: each file under tests/models is simulated as its comments say, on both engines,
which must write the same bytes."""

import re
import shlex
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from .expect import Result, fault_of
from .job import ROOT, TIMEOUT_SECONDS, Job, Outcome, name_of
from .lacking import gap_in, lacks

DIRECTIVE = re.compile(rb"// (run|expect):([^\r\n]*)")


@dataclass
class Run:
    arguments: list[str]
    expectations: list[str] = field(default_factory=list)


def read_runs(path: Path) -> list[Run]:
    """Works on bytes, and drops NULs, because some tests are saved in odd encodings on purpose."""
    runs: list[Run] = []
    for directive, rest in DIRECTIVE.findall(path.read_bytes().replace(b"\0", b"")):
        text = rest.decode(errors="replace").strip()
        if directive == b"run":
            runs.append(Run(shlex.split(text)))
        elif runs:
            runs[-1].expectations.append(text)
        else:
            return []
    return runs


def simulate(minimo: Path, path: Path, arguments: list[str]) -> Result:
    done = subprocess.run(
        [str(minimo), "simulate", path.name, *arguments],
        cwd=path.parent,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=TIMEOUT_SECONDS,
    )
    return Result(done.returncode, done.stdout, done.stderr)


def fault_of_run(minimo: Path, path: Path, run: Run) -> str | None:
    expectations = run.expectations
    if not any(re.match(r"exit \d", expectation) for expectation in expectations):
        expectations = ["exit 0", *expectations]
    tables = set()
    for engine in ("vm",) if lacks("native") else ("vm", "native"):
        arguments = ["--engine", engine, *run.arguments]
        result = simulate(minimo, path, arguments)
        tables.add(result.table)
        for expectation in expectations:
            if fault := fault_of(result, expectation):
                return f"{shlex.join(arguments)}\n{fault}\n{result.messages}"
    return None if len(tables) == 1 else f"{shlex.join(run.arguments)}\nthe engines' rows differ"


def fault_of_file(minimo: Path, path: Path) -> str | None:
    runs = read_runs(path)
    if not runs or not all(run.expectations for run in runs):
        return "each `// run:` needs a `// expect:` after it, and a file needs at least one"
    try:
        return next(filter(None, (fault_of_run(minimo, path, run) for run in runs)), None)
    except (OSError, subprocess.TimeoutExpired) as reason:
        return str(reason)


def run_file(minimo: Path, path: Path) -> list[Outcome]:
    fault = fault_of_file(minimo, path)
    return [Outcome(name_of(path), fault, gap_in(fault or ""))]


def find(build: Path) -> Iterator[Job]:
    for path in sorted(ROOT.glob("tests/models/**/*.mo")):
        yield Job(name_of(path), partial(run_file, build / "minimo", path))
