"""Large sources, and minimo run on them with little memory and processor time."""

import functools
import resource
import subprocess

from harness import MINIMO, CliTest
from runner.job import SLOWDOWN

MEMORY_BYTES = 2 << 30
PROCESSOR_SECONDS = 60 * SLOWDOWN
STACK_BYTES = 8 << 20


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (PROCESSOR_SECONDS, PROCESSOR_SECONDS))
    resource.setrlimit(resource.RLIMIT_STACK, (STACK_BYTES, STACK_BYTES))


@functools.cache
def starts_under_caps():
    """A sanitizer does not: it reserves terabytes of addresses."""
    return subprocess.run([MINIMO, "--version"], capture_output=True, preexec_fn=cap).returncode == 0


def each(pattern, count, between=""):
    """The pattern for each i from 1, in which `before` is i - 1."""
    return between.join(pattern.format(i=i, before=i - 1) for i in range(1, count + 1))


def function(statements, locals="", name="f"):
    head = f"function {name} input Real x; output Real y; protected {locals}"
    return f"{head} algorithm {statements} end {name};\n"


class CappedTest(CliTest):
    def start(self, *arguments, **how):
        return super().start(*arguments, preexec_fn=cap if starts_under_caps() else None, **how)

    def model(self, body, classes=""):
        self.write("m.mo", f"{classes}\nmodel M\n{body}\nend M;\n")
        return "m.mo"
