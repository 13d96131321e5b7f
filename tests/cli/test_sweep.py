"""`minimo sweep`. Expected values are closed forms."""

import csv
import io
import math
import shutil
import signal
import statistics
import subprocess
import unittest

from harness import BALL, MINIMO, TIMEOUT_SECONDS, CliTest

STEP = """model Step
  parameter Real zeta = 0.5, w = 2, size = 3;
  Real y(start = 1, fixed = true), v(start = 0, fixed = true);
  Real lag(start = 0, fixed = true);
equation
  der(y) = v;
  der(v) = w^2 * (1 + size - y) - 2 * zeta * w * v;
  der(lag) = w * (size - lag);
  annotation(experiment(StopTime = 20, Interval = 0.002, Tolerance = 1e-9));
end Step;
"""

SHAPED = """model Shaped
  type Mode = enumeration(single, double);
  parameter Integer n = 2;
  parameter Real k = 1, weights[2] = {1, 2}, R = 1;
  parameter Boolean negate = false;
  parameter Mode mode = Mode.single;
  final parameter Real kept = 1;
  input Real u;
  Real x[n] = fill(k, n);
  Real total = (if negate then -1 else 1) * Integer(mode) * sum(x) + weights[2] * u;
  Real i, v;
equation
  v = R * i;
  v + i = 6;
  assert(k * time < 5, "k is too large, \\"sorry\\"");
  assert(k > 0, "k is not positive", AssertionLevel.warning);
end Shaped;
"""

DRAWS = ("--vary", "slope=normal(5,2)", "--vary", "x.start=uniform(1,3)", "--report", "x")


class WithoutTheGrid(CliTest):
    def test_a_fault_between_the_steps_is_still_noticed(self):
        for variable in ("Real y = sqrt((x - 0.5)^2 - 1e-4)", "Real y(min = 1e-4) = (x - 0.5) * (x - 0.5)"):
            self.write(
                "m.mo",
                f"model M parameter Real k = 1; Real x(start = 0, fixed = true); {variable};"
                " equation der(x) = k; end M;",
            )
            command = [MINIMO, "sweep", str(self.folder / "m.mo"), "--vary", "k={1}", "--report", "x"]
            process = subprocess.run(command, capture_output=True, text=True, timeout=TIMEOUT_SECONDS)
            self.assertRegex(process.stdout + process.stderr, "negative number|below its min")


class SweepTest(CliTest):
    def sweep(self, *arguments, **how):
        return list(csv.DictReader(io.StringIO(self.minimo("sweep", *arguments, **how)[0])))

    def column(self, name, *arguments, **how):
        return [float(row[name]) for row in self.sweep(*arguments, **how)]

    def assert_near(self, found, expected, margin=1e-5):
        self.assertEqual(len(found), len(expected))
        for one, other in zip(found, expected):
            self.assertAlmostEqual(float(one), other, delta=margin)


class Cases(SweepTest):
    def test_each_run_begins_on_the_branch_of_its_own_start_value(self):
        self.write("latch.mo", "model Latch parameter Real p = 1; Real y(start = p);"
                   " equation y = if y > 0 then 1 else -1; end Latch;")
        self.assertEqual(self.column("y", "latch.mo", "--vary", "p={1,-1,2}", "--report", "y"),
                         [1, -1, 1])

    def test_a_grid_is_in_order_with_round_values(self):
        rows = self.sweep(BALL, "--vary", "g=9:0.1:10", "--vary", "e={0.7,0.8}", "--tstop", "3",
                          "--report", "max(v)", "--report", "at(h, 1.2345)", "--tolerance", "1e-9")
        self.assertEqual(list(rows[0]), ["run", "g", "e", "max(v)", "at(h, 1.2345)", "status"])
        grid = [(g / 10, e) for g in range(90, 101) for e in (0.7, 0.8)]
        self.assertEqual([(float(row["g"]), float(row["e"])) for row in rows], grid)
        self.assertEqual([(row["run"], row["status"]) for row in rows],
                         [(str(i + 1), "ok") for i in range(22)])
        self.assert_near([row["max(v)"] for row in rows], [e * math.sqrt(20 * g) for g, e in grid])
        self.assert_near([row["at(h, 1.2345)"] for row in rows],
                         [10 - g * 1.2345**2 / 2 for g, _ in grid], 1e-6)

    def test_ranges_may_fall_and_cross_zero(self):
        rows = self.sweep("ramp.mo", "--vary", "slope=0.3:-0.1:-0.1")
        self.assertEqual([row["slope"] for row in rows], ["0.3", "0.2", "0.1", "0", "-0.1"])
        self.assert_near([row["final(x)"] for row in rows], [0.3, 0.2, 0.1, 0, -0.1])

    def test_draws_follow_their_distributions(self):
        rows = self.sweep("ramp.mo", *DRAWS, "--samples", "2000")
        slopes, starts = ([float(row[name]) for row in rows] for name in ("slope", "x.start"))
        self.assertAlmostEqual(statistics.mean(slopes), 5, delta=0.2)
        self.assertAlmostEqual(statistics.stdev(slopes), 2, delta=0.15)
        self.assertAlmostEqual(sum(abs(s - 5) < 2 for s in slopes) / 2000, 0.683, delta=0.05)
        self.assertTrue(1 < min(starts) < 1.02 and 2.98 < max(starts) < 3)
        self.assertLess(abs(statistics.correlation(slopes, starts)), 0.1)
        self.assert_near([row["x"] for row in rows], [a + b for a, b in zip(slopes, starts)])

    def test_the_seed_decides_and_the_threads_do_not(self):
        def run(seed, jobs):
            return self.minimo("sweep", "ramp.mo", *DRAWS, "--samples", "100", "--seed", seed,
                               "--jobs", jobs)[0]
        self.assertEqual(run("1", "1"), run("1", "7"))
        self.assertNotEqual(run("1", "1"), run("2", "1"))

    @unittest.skipUnless(shutil.which("parallel"), "GNU parallel is not installed")
    def test_shards_add_up_to_the_whole(self):
        arguments = ["sweep", "ramp.mo", *DRAWS, "--samples", "23", "--seed", "5"]
        whole = self.minimo(*arguments)[0].splitlines()
        for count in (4, 25):
            lines = subprocess.run(
                ["parallel", "--keep-order", "--quote", MINIMO, *arguments, "--shard",
                 f"{{}}/{count}", ":::", *(str(k + 1) for k in range(count))],
                cwd=self.folder, capture_output=True, text=True, check=True,
                timeout=TIMEOUT_SECONDS).stdout.splitlines()
            self.assertEqual(lines.count(whole[0]), count)
            self.assertEqual([line for line in lines if line != whole[0]], whole[1:])

    def test_cases_come_from_a_file_as_spreadsheets_save_it(self):
        self.write("plain.csv", "slope,x.start\n1.5,10\n-2,0.25\n")
        self.write("saved.csv", "\ufeffslope;x.start;remark\r\n1,5;10;a\r\n;;\r\n-2;0,25;b\r\n")
        self.write("one.csv", "slope\n11.5\n-1.75\n")
        for name in ("plain.csv", "saved.csv", "one.csv"):
            self.assert_near(self.column("final(x)", "ramp.mo", "--cases", name), [11.5, -1.75])
        self.assert_near(self.column("final(x)", "ramp.mo", "--cases", "one.csv", "--vary",
                                     "x.start=1:2"), [12.5, 13.5, -0.75, 0.25])

    def test_an_interrupted_sweep_leaves_whole_rows(self):
        process = self.start("sweep", "ramp.mo", "--vary", "slope=1:1e9")
        first = process.stdout.readline()
        process.send_signal(signal.SIGINT)
        lines = [first, *process.stdout]
        self.assertEqual(process.wait(), 130)
        self.assertTrue(all(line.endswith(",ok\n") for line in lines[1:]))


class Values(SweepTest):
    def totals(self, *arguments):
        self.write("shaped.mo", SHAPED)
        return self.column("total", "shaped.mo", "--report", "total", *arguments)

    def test_a_size_gets_its_own_translations(self):
        self.assertEqual(self.totals("--vary", "k={1,3}", "--vary", "n=1:20"),
                         [k * n for k in (1, 3) for n in range(1, 21)])

    def test_values_of_every_kind(self):
        self.assertEqual(self.totals("--vary", "negate={false,true}"), [2, -2])
        self.assertEqual(self.totals("--vary", "mode={Mode.single, Mode.double}"), [2, 4])
        self.assertEqual(self.totals("--vary", "u={1,2}", "--vary", "weights[2]=5"), [7, 12])
        self.assertEqual(self.totals("--vary", "u={max(1, 3), 4*time}"), [8, 10])
        self.assertEqual(self.totals("--vary", "weights={{1,2},{3,4}}", "--set", "u=1"), [4, 6])

    def test_a_zero_may_change_what_is_solved_for(self):
        self.write("zero.mo", "model Zero parameter Real C = 1; Real v(start = 0), i;\n"
                   "equation C * der(v) = i; i = 6 - v; end Zero;")
        self.assert_near(self.column("v", "zero.mo", "--vary", "C={0,1}", "--report", "v"),
                         [6, 6 - 6 / math.e], 1e-4)

    def test_a_failed_run_is_a_row_that_says_why(self):
        self.write("shaped.mo", SHAPED)
        output, messages = self.minimo("sweep", "shaped.mo", "--vary", "n={-1,2}", "--vary",
                                       "k={10,-1}", "--report", "total", status=3)
        rows = list(csv.DictReader(io.StringIO(output)))
        self.assertEqual([row["total"] for row in rows], ["", "", "", "-2"])
        self.assertIn("-1", rows[0]["status"])
        self.assertIn('k is too large, "sorry"', rows[2]["status"])
        self.assertRegex(messages, "run 4: .*k is not positive")
        self.assertIn("3 of 4 runs failed", messages)


class Reports(SweepTest):
    def test_each_has_its_closed_form(self):
        self.write("step.mo", STEP)
        overshoot = math.exp(-math.pi * 0.5 / math.sqrt(0.75))
        expected = {
            "final(y)": 4, "y": 4, "min(y)": 1, "max(y)": 4 + 3 * overshoot,
            "overshoot(y)": 100 * overshoot, "overshoot(-y, -4)": 100 * overshoot,
            "overshoot(lag, size)": 0, "integral(size - lag)": 1.5, "mean(lag)": 3 - 1.5 / 20,
            "integral((4 - y)^2)": 9 * (0.5 / 2 + 1 / (4 * 0.5 * 2)),
            "rise_time(lag)": math.log(9) / 2, "settling_time(lag)": math.log(50) / 2,
            "settling_time(lag, 3, 0.1)": math.log(10) / 2,
            "at(lag, 0.3331)": 3 - 3 * math.exp(-0.6662), "at(der(lag), 1 / w)": 6 / math.e,
            "max(min(lag, 2)) - 1 - 0.5 + sqrt(abs(-size * 3))": 3.5,
            "integral(if lag > 1.5 and not time > 1 then 0.01 else 0)": 0.01 - math.log(2) / 200,
        }
        reports = [word for text in expected for word in ("--report", text)]
        row, = self.sweep("step.mo", "--vary", "zeta=0.5", *reports)
        for text, value in expected.items():
            self.assertAlmostEqual(float(row[text]), value, delta=1e-4, msg=text)

    def test_one_without_a_value_says_so(self):
        row, = self.sweep("ramp.mo", "--vary", "slope=1", "--report", "at(x, 7)", "--report",
                          "settling_time(x, 5)", "--report", "max(x)", status=3)
        self.assertEqual((row["at(x, 7)"], row["settling_time(x, 5)"]), ("", ""))
        self.assertAlmostEqual(float(row["max(x)"]), 1)
        self.assertEqual(row["status"], "at(x, 7) has no value")

    def test_the_figure_overlays_the_runs(self):
        def curves(values):
            self.sweep(BALL, "--vary", values, "--y", "h", "--tstop", "3", "--interval", "0.03",
                       "--plot", "runs.svg")
            return sum(line.count(" L ") > 30 for line in self.read("runs.svg").splitlines()
                       if 'fill="none"' in line or "fill:none" in line)
        self.assertEqual(curves("g=3:7"), 5)
        self.assertEqual(curves("g=3:0.01:7"), 200)


class Mistakes(SweepTest):
    def test_each_is_named(self):
        self.write("shaped.mo", SHAPED)
        self.write("gap.csv", "k,R\n1,2\n3,\n")
        for arguments, message in [
            ("", "nothing is varied"),
            ("--vary negat=1:2", "did you mean 'negate'"),
            ("--vary kept=1:2", "final"),
            ("--vary k", "NAME=VALUES"),
            ("--vary k=1 k=2", "unless it is quoted"),
            ("--vary k=0,5", "cannot read the values"),
            ("--vary k={1,,2}", "cannot read the values"),
            ("--vary k=2:1", "is empty"),
            ("--vary k=1:0:2", "too small a step"),
            ("--vary k=1:1e7 --vary R=1:1e7", "too many"),
            ("--vary k=1 --vary k=2", "twice"),
            ("--vary k=uniform(1,2)", "--samples"),
            ("--vary k=normal(1,-2) --samples 2", "negative width"),
            ("--vary k=1 --samples 2", "needs a distribution"),
            ("--vary k=1 --jobs 1.5", "whole number"),
            ("--vary k=1 --shard 0/2", "K from 1 to N"),
            ("--vary k=1 --report maxx(total)", "did you mean 'max'"),
            ("--vary k=1 --report max(totl)", "did you mean 'total'"),
            ("--vary k=1 --report max(x)", "is an array"),
            ("--vary k=1 --report at(total)", "does not take these arguments"),
            ("--vary k=1 --report max(max(total))", "one number"),
            ("--vary k=1 --report final(total", "--report:1"),
            ("--vary k=1 -o runs.mat", "CSV"),
            ("--cases gap.csv", "line 3"),
            ("--cases gap.csv -o ./gap.csv", "over its input"),
        ]:
            with self.subTest(arguments):
                self.assertIn(message, self.refusal("sweep", "shaped.mo", *arguments.split()))
