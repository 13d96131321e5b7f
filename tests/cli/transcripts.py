"""Runs the commands that a page of the docs shows, and compares their output with the page."""

import os
import re
import subprocess
from pathlib import Path

from harness import MINIMO, ROOT, TIMEOUT_SECONDS, CliTest

CUT_NUMBER = re.compile(r"(\d+\.\d+)…")


class TranscriptTest(CliTest):
    def shell(self, line):
        """What a terminal would show."""
        path = f"{Path(MINIMO).resolve().parent}{os.pathsep}{os.environ['PATH']}"
        return subprocess.run(
            line,
            shell=True,
            cwd=self.folder,
            env={**os.environ, "PATH": path},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=TIMEOUT_SECONDS,
        ).stdout

    def assert_shows(self, output, stated):
        """A number that ends in … may be off by one in its last digit."""
        pieces = CUT_NUMBER.split(stated)
        match = re.fullmatch(r"(\d+\.\d+)".join(map(re.escape, pieces[::2])), output)
        self.assertTrue(match, f"\n{output}is not\n{stated}")
        for found, number in zip(match.groups(), pieces[1::2]):
            unit = 10 ** -len(number.partition(".")[2])
            self.assertAlmostEqual(float(found), float(number) + unit / 2, delta=unit)

    def follow_page(self, path, model_file):
        """Saves each Modelica block as `model_file`, and checks each command after a `$`."""
        page = (ROOT / path).read_text(encoding="utf-8")
        for language, block in re.findall(r"(?s)```(\w+)\n(.*?)```", page):
            if language == "modelica":
                self.write(model_file, block)
            for step in re.split(r"(?m)^\$ ", block)[1:]:
                line, _, stated = step.partition("\n")
                with self.subTest(line):
                    self.assert_shows(self.shell(line), stated)
