"""What the tests of the command line share: a scratch folder, and minimo run in it."""

import csv
import io
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from runner.job import TIMEOUT_SECONDS
from runner.lacking import gap_in, lacks

ROOT = Path(__file__).resolve().parents[2]
MINIMO = os.environ.get("MINIMO", str(ROOT / "build/minimo"))
BALL = str(ROOT / "examples/ball.mo")

RAMP = """model Ramp
  parameter Real slope = 2;
  Real x(start = 0, fixed = true);
equation
  der(x) = slope;
end Ramp;
"""


def needs(name):
    """For a test that would not see minimo say that it lacks this."""
    return unittest.skipIf(lacks(name), name)


def table(text):
    return list(csv.reader(io.StringIO(text)))


class CliTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.write("ramp.mo", RAMP)

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def start(self, *arguments, program=MINIMO, **how):
        how = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **how}
        process = subprocess.Popen([program, *arguments], cwd=self.folder, encoding="utf-8", **how)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def minimo(self, *arguments, status=0, **how):
        """Returns standard output and standard error, once the exit status is as expected."""
        process = self.start(*arguments, **how)
        output, messages = process.communicate(timeout=TIMEOUT_SECONDS)
        if gap := gap_in(messages or ""):
            self.skipTest(gap)
        self.assertEqual(process.returncode, status, messages)
        return output, messages

    def rows(self, *arguments, **how):
        return table(self.minimo("simulate", *arguments, **how)[0])

    def refusal(self, *arguments, status=2, **how):
        output, messages = self.minimo(*arguments, status=status, **how)
        self.assertFalse(output)
        return messages
