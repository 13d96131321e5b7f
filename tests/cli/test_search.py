"""`minimo fit` and `minimo optimize`. Data and expected values are closed forms."""

import math
import random
import statistics

from harness import BALL, ROOT, CliTest, table

SPRING = """model Spring
  parameter Real k = 1, c = 1, m = 1;
  Real x(start = 1, fixed = true), v(start = 0, fixed = true);
equation
  der(x) = v;
  m * der(v) = -k * x - c * v;
end Spring;
"""

THROW = """model Throw
  parameter Real angle = 0.2, speed = 10;
  Real x(start = 0, fixed = true), y(start = 0, fixed = true);
  Real vy(start = speed * sin(angle), fixed = true);
equation
  der(x) = speed * cos(angle);
  der(y) = vy;
  der(vy) = -10;
  when y < 0 then
    terminate("landed");
  end when;
  assert(angle < 1.2, "too steep");
  annotation(experiment(StopTime = 5));
end Throw;
"""


def spring(time, k=30, c=0.8, start=2):
    turn = math.sqrt(k - c * c / 4)
    return start * math.exp(-c * time / 2) * (
        math.cos(turn * time) + c / 2 / turn * math.sin(turn * time))


def irregular(count, span):
    draws = random.Random(1)
    return [draws.uniform(0, span) for _ in range(count)]


class SearchTest(CliTest):
    def search(self, *arguments):
        """The two numbers of each row by its name, and the messages."""
        output, messages = self.minimo(*arguments)
        return {name: [float(cell) if cell else None for cell in cells]
                for name, *cells in table(output)[1:]}, messages

    def save(self, header, rows):
        self.write("data.csv", "\n".join([header, *(",".join(map(str, row)) for row in rows)]))


class Fit(SearchTest):
    def fit(self, source, *unknowns, more=()):
        free = [word for unknown in unknowns for word in ("--free", unknown)]
        return self.search("fit", source, "--data", "data.csv", *free, *more)

    def test_finds_parameters_and_a_start_value_far_from_the_guess(self):
        self.write("spring.mo", SPRING)
        self.save("time,x", [(t, spring(t)) for t in irregular(40, 5)])
        found, messages = self.fit("spring.mo", "k=0..100", "c=0..5", "x.start=-5..5",
                                   more=("--plot", "fit.svg"))
        for name, value in {"k": 30, "c": 0.8, "x.start": 2}.items():
            self.assertAlmostEqual(found[name][0], value, delta=1e-5 * value)
        self.assertNotIn("warning", messages)
        self.assertIn("<svg", self.read("fit.svg"))

    def test_standard_errors_are_those_of_linear_regression(self):
        noise, times = random.Random(2), irregular(25, 4)
        values = [3 * t - 1 + noise.gauss(0, 0.1) for t in times]
        self.save("time,x", zip(times, values))
        slope, start = statistics.linear_regression(times, values)
        variance = sum((y - slope * t - start) ** 2 for t, y in zip(times, values)) / (25 - 2)
        slope_error = math.sqrt(variance / (25 * statistics.pvariance(times)))
        start_error = slope_error * math.sqrt(statistics.mean(t * t for t in times))
        found, _ = self.fit("ramp.mo", "slope=0..1000", "x.start=-10..10")
        for name, pair in {"slope": (slope, slope_error), "x.start": (start, start_error)}.items():
            for one, other in zip(found[name], pair):
                self.assertAlmostEqual(one, other, delta=1e-5 * abs(other))

    def test_takes_several_signals_with_gaps_across_an_event(self):
        landing, rebound = math.sqrt(20 / 9), 0.6 * math.sqrt(180)
        self.save("time,h,v,remark", [(0.5, 10 - 4.5 * 0.25, "", "a"), (1, "", -9, "b"),
                                      (2, "", rebound - 9 * (2 - landing), "c")])
        found, messages = self.fit(BALL, "g=5..15", "e=0.5..1")
        self.assertAlmostEqual(found["g"][0], 9, delta=1e-5)
        self.assertAlmostEqual(found["e"][0], 0.6, delta=1e-5)
        self.assertIn("'remark'", messages)

    def test_says_what_the_data_do_not_determine(self):
        self.write("spring.mo", SPRING)
        self.save("time,x", [(t, spring(t, k=4, start=1)) for t in irregular(20, 3)])
        found, messages = self.fit("spring.mo", "k=1..10", "c=0.1..2", "m=0.5..2")
        self.assertAlmostEqual(found["k"][0] / found["m"][0], 4, delta=1e-4)
        self.assertEqual([error for _, error in found.values()], [None] * 3)
        self.assertIn("the data do not determine", messages)

    def test_keeps_to_its_bounds_and_says_so(self):
        self.save("time,x", [(1, 5), (2, 10)])
        found, messages = self.fit("ramp.mo", "slope=0..3")
        self.assertAlmostEqual(found["slope"][0], 3, delta=1e-5)
        self.assertIn("'slope' is at its upper bound", messages)

    def test_mistakes_are_named(self):
        for data, arguments, message in [
            ("time,x\n1,2", "", "nothing is free"),
            ("time,x\n1,2", "--free slope", "NAME=LOW..HIGH"),
            ("time,x\n1,2", "--free slope=2..1", "lower bound first"),
            ("time,x\n1,2", "--free slop=1..2", "did you mean 'slope'"),
            ("time,x\n1,2", "--free slope=1..2 --free x.start=0..1", "cannot determine 2"),
            ("time,x\n1,2", "--free slope=1..2 -o data.csv", "over its input"),
            ("time,x\n1,2", "--free slope=1..2 --tstop 0.5", "after the run's end"),
            ("time,x\n1,2\n-1,2", "--free slope=1..2", "line 3"),
            ("time,q\n1,2", "--free slope=1..2", "no measurement"),
        ]:
            with self.subTest(arguments):
                self.write("data.csv", data)
                self.assertIn(message, self.refusal("fit", "ramp.mo", "--data", "data.csv",
                                                    *arguments.split()))


class Optimize(SearchTest):
    def test_a_throw_is_longest_at_45_degrees_though_some_runs_fail(self):
        self.write("throw.mo", THROW)
        arguments = ("optimize", "throw.mo", "--maximize", "x", "--free", "angle=0.1..1.5",
                     "--report", "time")
        found, _ = self.search(*arguments)
        self.assertAlmostEqual(found["angle"][0], math.pi / 4, delta=1e-3)
        self.assertAlmostEqual(found["x"][0], 10, delta=1e-5)
        self.assertAlmostEqual(found["x"][1], 10 * math.sin(0.4), delta=1e-5)
        self.assertAlmostEqual(found["time"][0], math.sqrt(2), delta=2e-3)
        self.assertEqual(self.search(*arguments, "--jobs", "1")[0], found)

    def test_finds_the_least_of_several_minima_in_two_unknowns(self):
        found, _ = self.search("optimize", "ramp.mo", "--free", "slope=-10..10", "--free",
                               "x.start=-3..3", "--minimize",
                               "(at(x, 0) - 1)^2 + 0.1 * (x + 6)^2 - cos(3 * (x + 6))")
        self.assertAlmostEqual(found["slope"][0], -7, delta=1e-3)
        self.assertAlmostEqual(found["x.start"][0], 1, delta=1e-3)

    def test_tunes_the_rocket(self):
        rocket, cost = str(ROOT / "examples/rocket.mo"), "integral((desired_y - y)^2)"
        common = ("--tstop", "10", "--tolerance", "1e-6")
        found, _ = self.search("optimize", rocket, *common, "--minimize", cost, "--free",
                               "kp_y=0.5..3", "--free", "ki_y=0..2", "--plot", "tuned.svg")
        tuned, original = found[cost]
        self.assertLess(tuned, 0.9 * original)
        grid = table(self.minimo("sweep", rocket, *common, "--report", cost, "--vary",
                                 "kp_y=0.5:0.5:3", "--vary", "ki_y=0:0.5:2")[0])
        self.assertLessEqual(tuned, min(float(row[3]) for row in grid[1:]) * (1 + 1e-4))
        self.assertIn("<svg", self.read("tuned.svg"))

    def test_says_why_no_run_succeeds(self):
        self.write("throw.mo", THROW)
        self.assertIn("too steep", self.refusal("optimize", "throw.mo", "--minimize", "x", "--free",
                                                "angle=1.3..1.5", status=3))
        self.assertIn("--minimize", self.refusal("optimize", "throw.mo", "--free", "angle=0..1"))
