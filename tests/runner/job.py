"""What the kinds of test have in common."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# A sanitizer's own status is 1, which a test of a wrong model would take for success.
SANITIZER_STATUS = 99

SLOWDOWN = int(os.environ.get("MINIMO_SLOWDOWN", 1))  # by an emulator, or by counters
TIMEOUT_SECONDS = 120 * SLOWDOWN


@dataclass(frozen=True)
class Outcome:
    name: str
    fault: str | None = None
    needs: str | None = None  # what it was skipped for want of


@dataclass(frozen=True)
class Job:
    """One or more tests that run together."""

    name: str
    run: Callable[[], list[Outcome]]

    def outcomes(self) -> list[Outcome]:
        return self.run()


def name_of(path: Path) -> str:
    return str(path.relative_to(ROOT))
