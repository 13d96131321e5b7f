"""The commands of the tutorial, and those that make the pictures in the docs."""

import os
import re
import subprocess
from pathlib import Path

from harness import MINIMO, ROOT, TIMEOUT_SECONDS, CliTest, needs

CUT_NUMBER = re.compile(r"(\d+\.\d+)…")


@needs("cairo")
@needs("Graphviz")
class Docs(CliTest):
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

    def test_the_tutorial_does_what_it_says(self):
        """Its numbers are the closed form: one exponential for each phase."""
        page = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
        for language, block in re.findall(r"(?s)```(\w+)\n(.*?)```", page):
            if language == "modelica":
                self.write("kettle.mo", block)
            for step in re.split(r"(?m)^\$ ", block)[1:]:
                line, _, stated = step.partition("\n")
                with self.subTest(line):
                    self.assert_shows(self.shell(line), stated)
        self.assertIn("[T &gt; 95]", self.read("kettle-chart.svg"))
        self.assertIn("<svg", self.read("kettle.svg"))

    def test_each_picture_has_a_command_that_makes_it(self):
        (self.folder / "examples").symlink_to(ROOT / "examples")
        (self.folder / "docs/images").mkdir(parents=True)
        for page in ROOT / "README.md", ROOT / "docs/diagrams.md":
            text = page.read_text(encoding="utf-8")
            for line in re.findall(r"(?m)(minimo \w+ examples/.* docs/images/\S+)$", text):
                self.shell(line)
            shown = re.findall(r'[("](?:docs/)?images/([\w.-]+)', text)
            self.assertTrue(shown)
            for name in shown:
                self.assertIn("<svg", self.read(f"docs/images/{name}"))
                self.assertTrue((ROOT / "docs/images" / name).exists(), name)
