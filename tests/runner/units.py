"""The Check suites: each tests/unit/test_*.c is a program, which reports in the TAP format."""

import os
import re
import subprocess
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from .job import ROOT, Job, Outcome, name_of
from .lacking import gap_in

TAP_LINE = re.compile(r"^(not )?ok \d+ - [^:]*:[^:]*:([^:]*): (.*)$", re.MULTILINE)


def run_suite(name: str, program: Path) -> list[Outcome]:
    if not program.exists():
        return [Outcome(name, "not built: is it among check_PROGRAMS in a local.mk?")]
    done = subprocess.run(
        [program],
        cwd=ROOT,
        env={**os.environ, "CK_TAP_LOG_FILE_NAME": "-", "CK_VERBOSITY": "silent"},
        capture_output=True,
        text=True,
        errors="replace",
    )
    outcomes = [
        Outcome(f"{name}: {test}", f"{message}\n{done.stderr}", gap_in(message))
        if failed
        else Outcome(f"{name}: {test}")
        for failed, test, message in TAP_LINE.findall(done.stdout)
    ]
    if not outcomes or (done.returncode and not any(outcome.fault for outcome in outcomes)):
        outcomes.append(Outcome(name, f"exit {done.returncode}\n{done.stdout}{done.stderr}"))
    return outcomes


def find(build: Path) -> Iterator[Job]:
    for source in sorted(ROOT.glob("tests/unit/test_*.c")):
        name = name_of(source)
        yield Job(name, partial(run_suite, name, build / name.removesuffix(".c")))
