"""The output that docs/tour.md shows for each stage of a pendulum."""

import math
import re

from harness import ROOT
from transcripts import TranscriptTest

PAGE = "docs/tour.md"


def angle_at(time, steps=2000):
    """The classical Runge-Kutta method on phi'' = -g sin(phi), from rest at sin(phi) = 0.6."""

    def slope(state):
        return complex(state.imag, -9.81 * math.sin(state.real))

    state, step = complex(math.asin(0.6), 0), time / steps
    for _ in range(steps):
        k1 = slope(state)
        k2 = slope(state + step / 2 * k1)
        k3 = slope(state + step / 2 * k2)
        k4 = slope(state + step * k3)
        state += step / 6 * (k1 + 2 * k2 + 2 * k3 + k4)
    return state.real


class Tour(TranscriptTest):
    def setUp(self):
        super().setUp()
        self.page = (ROOT / PAGE).read_text(encoding="utf-8")

    def test_each_stage_prints_what_the_tour_shows(self):
        stages = re.findall(r"(?m)^\$ minimo show .*--stage (\w+)", self.page)
        self.assertEqual(stages, ["ast", "flat", "sorted", "code"])
        self.follow_page(PAGE, "pendulum.mo")

    def test_the_rows_are_those_of_the_equation_for_the_angle(self):
        rows = re.findall(r"(?m)^([\d.]+),([-\d.]+)…?,([-\d.]+)…?$", self.page)
        self.assertEqual(len(rows), 5)
        for time, x, y in rows:
            angle = angle_at(float(time))
            self.assertAlmostEqual(float(x), math.sin(angle), delta=1e-5)
            self.assertAlmostEqual(float(y), -math.cos(angle), delta=1e-5)

    def test_each_file_that_the_tour_names_exists(self):
        names = re.findall(r"`(\w+/\w+\.c)`", self.page)
        self.assertTrue(names)
        for name in names:
            self.assertTrue((ROOT / "src/dae" / name).exists(), name)
