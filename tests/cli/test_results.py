"""The rows and columns of a result, and what happens to its file."""

import os
import pty

from harness import BALL, RAMP, CliTest, table

PLANT = """model Plant
  record Pair Real a; Real b; end Pair;
  parameter Real gain = 3;
  Real x(start = 0, fixed = true);
  Real grid[2, 2] = {{1, 2}, {3, 4}} * time;
  Pair pair(a = x, b = -x);
  Boolean late = time > 0.5;
  String label = "text";
protected
  Real hidden = 7 * time;
equation
  der(x) = gain;
end Plant;
"""


class Columns(CliTest):
    def setUp(self):
        super().setUp()
        self.write("plant.mo", PLANT)

    def header(self, *patterns):
        return self.rows("plant.mo", *(f"--vars={pattern}" for pattern in patterns))[0][1:]

    def test_the_default_is_every_public_variable_and_written_derivative(self):
        output = self.minimo("simulate", "plant.mo")[0]
        self.assertEqual(
            output.splitlines()[0],
            'time,x,"grid[1,1]","grid[1,2]","grid[2,1]","grid[2,2]",pair.a,pair.b,late,der(x)',
        )
        for found, value in zip(table(output)[-1], (1, 3, 1, 2, 3, 4, 3, -3, 1, 3), strict=True):
            self.assertAlmostEqual(float(found), value, places=4)

    def test_patterns(self):
        self.assertEqual(self.header("grid[2, 1],x", "time"), ["grid[2,1]", "x"])
        self.assertEqual(self.header("grid[?,2]"), ["grid[1,2]", "grid[2,2]"])
        self.assertEqual(self.header("pair.b", "pair.*"), ["pair.b", "pair.a"])
        self.assertEqual(self.header("der(*)"), ["der(x)"])
        self.assertEqual(len(self.header("grid")), 4)

    def test_only_differentiated_elements_have_a_derivative(self):
        self.write("part.mo", "model M Real x[2]; equation x[1] = time; der(x[2]) = 1; end M;")
        self.assertEqual(self.rows("part.mo")[0], ["time", "x[1]", "x[2]", "der(x[2])"])
        self.refusal("simulate", "part.mo", "--vars", "der(x[1])")

    def test_parameters_and_protected_variables_can_be_asked_for(self):
        self.assertEqual(self.rows("plant.mo", "--vars", "gain,hidden")[-1], ["1", "3", "7"])

    def test_a_pattern_that_matches_nothing_gets_its_cure(self):
        hints = {"pair": "'pair.*'", "grid[3,1]": "'grid[2,2]'", "label": "no number"}
        for pattern, hint in hints.items():
            self.assertIn(hint, self.refusal("simulate", "plant.mo", "--vars", pattern))


class Rows(CliTest):
    def times(self, *arguments):
        return [float(row[0]) for row in self.rows(*arguments)[1:]]

    def test_the_grid_and_the_end(self):
        times = self.times("ramp.mo", "--tstart", "-1", "--tstop", "0.25", "--interval", "0.5")
        self.assertEqual(times, [-1, -0.5, 0, 0.25])
        self.assertEqual(len(self.times("ramp.mo")), 501)

    def test_options_override_the_annotation(self):
        experiment = "annotation(experiment(StartTime = 1, StopTime = 3, Interval = 1));\nend"
        self.write("timed.mo", RAMP.replace("end", experiment))
        self.assertEqual(self.times("timed.mo"), [1, 2, 3])
        self.assertEqual(self.times("timed.mo", "--tstart", "0"), [0, 1, 2, 3])

    def test_an_event_has_two_rows_unless_told_otherwise(self):
        arguments = (BALL, "--tstop", "2", "--interval", "1")
        self.assertEqual([round(t, 3) for t in self.times(*arguments)], [0, 1, 1.429, 1.429, 2])
        self.assertEqual(self.times(*arguments, "--no-event-rows"), [0, 1, 2])

    def test_every_solver_drops_the_ball(self):
        for solver in ("auto", "bdf", "adams", "ida", "rk4", "euler"):
            last = self.rows(BALL, "--tstop", "2", "--solver", solver, "--zeno", "stop")[-1]
            self.assertAlmostEqual(float(last[1]), 4.8, delta=0.02, msg=solver)

    def test_the_event_log(self):
        self.minimo("simulate", BALL, "--tstop", "2", "--events", "events.csv")
        header, bounce = table(self.read("events.csv"))
        self.assertEqual(header, ["time", "kind", "name", "detail"])
        self.assertAlmostEqual(float(bounce[0]), 10 / 7, places=4)
        self.assertEqual(bounce[1], "when")

    def test_text_in_the_event_log_stays_text(self):
        stop = r'when time > 0.5 then terminate("=1+1, \"so\""); end when;'
        self.write("stop.mo", f"model Stop equation {stop} end Stop;")
        self.minimo("simulate", "stop.mo", "--events", "events.csv")
        self.assertIn('\'=1+1, "so"', table(self.read("events.csv"))[-1])

    def test_a_terminal_gets_a_summary(self):
        reader, terminal = pty.openpty()
        self.minimo("simulate", "ramp.mo", stdout=terminal)
        os.close(terminal)
        text = ""
        with open(reader, encoding="utf-8") as screen:
            while "rows" not in text:
                text += next(screen)
        self.assertIn("Ramp from time 0 to 1", text)
        self.assertRegex(text, r"\n  x +0 +2 +0 +2\n")


class Files(CliTest):
    def test_a_result_replaces_a_longer_file(self):
        self.write("out.csv", "old\n" * 1000)
        output = self.minimo("simulate", "ramp.mo", "--interval=1", "--vars=slope", "-o", "out.csv")
        self.assertEqual(output, ("", ""))
        self.assertEqual(self.read("out.csv"), "time,slope\n0,2\n1,2\n")

    def test_a_refused_run_leaves_the_earlier_result(self):
        self.write("out.csv", "earlier")
        self.write("wrong.mo", "model M Real x = y; end M;")
        self.refusal("simulate", "wrong.mo", "-o", "out.csv", status=1)
        for mistake in (["--vars", "y"], ["--events", "absent/e.csv"], ["--events", "./out.csv"]):
            self.refusal("simulate", "ramp.mo", "-o", "out.csv", *mistake)
        self.assertEqual(self.read("out.csv"), "earlier")

    def test_a_failed_run_keeps_its_rows(self):
        self.write("fails.mo", RAMP.replace("end", 'assert(x < 1.1, "too far");\nend'))
        rows = self.rows("fails.mo", "--interval", "0.25", status=3)
        self.assertEqual([row[0] for row in rows[1:4]], ["0", "0.25", "0.5"])
