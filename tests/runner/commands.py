"""The tests of the command line: unittest cases in tests/cli."""

import unittest
from collections.abc import Iterator
from functools import partial

from .job import ROOT, Job, Outcome


def cases_in(suite: unittest.TestSuite) -> Iterator[unittest.TestCase]:
    for member in suite:
        if isinstance(member, unittest.TestSuite):
            yield from cases_in(member)
        else:
            yield member


def run_case(name: str, case: unittest.TestCase) -> list[Outcome]:
    result = unittest.TestResult()
    case.run(result)
    faults = [trace for _, trace in result.errors + result.failures]
    if result.skipped and not faults:
        return [Outcome(name, needs=result.skipped[0][1])]
    return [Outcome(name, "\n".join(faults) or None)]


def find() -> Iterator[Job]:
    for case in cases_in(unittest.defaultTestLoader.discover(str(ROOT / "tests/cli"))):
        name = f"tests/cli/{case.id()}"
        yield Job(name, partial(run_case, name, case))
