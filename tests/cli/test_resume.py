"""--save-state, --resume and --steady. Expected values are closed forms."""

import json
import math
import shutil
import struct

from harness import BALL, ROOT, CliTest, needs, table

PLANT = str(ROOT / "tests/states/Plant.mo")
PLANT_COLUMNS = "ramp,late,shown,h,heldTicks,words,cart.x,samples,Job.Done.active"

ROOM = """model Room
  parameter Real k = 1;
  input Real power = 0;
  Real T(start = 20, fixed = true);
equation
  der(T) = power - k * (T - 5);
end Room;
"""

COUNTER = """model Counter
  parameter Real limit = 1, period = 1;
  Real x = time, root = if x > limit then sqrt(x - limit) else 0;
  Integer passes(start = 0, fixed = true), ticks(start = 0, fixed = true);
  Integer ends(start = 0, fixed = true);
equation
  when x > limit then passes = pre(passes) + 1; end when;
  when sample(0, period) then ticks = pre(ticks) + 1; end when;
  when terminal() then ends = pre(ends) + 1; end when;
end Counter;
"""


def fnv1a(data):
    value = 0xCBF29CE484222325
    for byte in data:
        value = (value ^ byte) * 0x100000001B3 % 2**64
    return value


class StateTest(CliTest):
    def save(self, source, *more, time="2"):
        self.minimo("simulate", source, "--tstop", time, "--save-state", "s.state", *more)

    def ends(self, *arguments):
        """The first and the last row, by the names of the columns."""
        header, *rows = self.rows(*arguments)
        return [dict(zip(header, map(float, row))) for row in (rows[0], rows[-1])]

    def assert_row(self, row, **expected):
        for name, value in expected.items():
            self.assertAlmostEqual(row[name], value, delta=1e-5, msg=name)


class Resume(StateTest):
    def assert_plant_goes_on(self, *more, gain=2):
        first, last = self.ends(PLANT, "--resume", "s.state", "--tstop", "3.1",
                                "--vars", PLANT_COLUMNS, *more)
        self.assert_row(first, time=2.5, ramp=5, late=3, samples=3, heldTicks=11)
        self.assert_row(last, ramp=5 + 0.6 * gain, late=4.2, shown=20 + gain, h=0, heldTicks=13,
                        words=2, samples=3, **{"cart.x": 6.3, "Job.Done.active": 1})

    def test_the_stored_sample_of_version_1(self):
        shutil.copy(ROOT / "tests/states/version1.state", self.folder / "s.state")
        self.assert_plant_goes_on()

    def test_every_kind_of_state_goes_on_also_with_other_values(self):
        self.save(PLANT, "--set", "gain=2", time="2.5")
        self.assert_plant_goes_on("--engine", "vm")
        self.assert_plant_goes_on("--set", "gain=5", gain=5)

    def test_the_file_has_the_documented_frame(self):
        self.save("ramp.mo")
        data = (self.folder / "s.state").read_bytes()
        self.assertEqual(struct.unpack_from("<8sQQ4sdd", data), (b"minimoST", 1, 4, b"Ramp", 0, 2))
        self.assertEqual(struct.unpack("<Q", data[-8:])[0], fnv1a(data[:-8]))

    def test_a_chain_of_runs_keeps_its_values_and_replaces_its_file(self):
        self.save("ramp.mo", "--set", "slope=3")
        self.save("ramp.mo", "--resume", "s.state", time="3")
        self.save("ramp.mo", "--resume", "s.state", "--set", "slope=-1", time="4")
        first, last = self.ends("ramp.mo", "--resume", "s.state")
        self.assert_row(first, time=4, x=8)
        self.assert_row(last, time=5, x=7)

    def test_a_modifier_replaces_only_the_one_that_sets_the_same(self):
        self.write("m.mo", "model M function one output Real y = 1; end one; "
                   "function two output Real y = 2; end two; parameter Real k = 1; "
                   "replaceable function f = one; replaceable function g = one; "
                   "Real y = k*(f() + 10*g()); end M;")
        first, second = (("--set", f"redeclare function {name} = two") for name in "fg")
        self.save("m.mo", *first, *second, "--set", "k=5")
        resume = "m.mo", "--resume", "s.state"
        self.assertIn("function f = two", self.refusal("simulate", *resume, *second))
        self.assert_row(self.ends(*resume, *first, *second, "--set", "k(min=0)")[1], y=110)
        self.assert_row(self.ends(*resume, *first, "--set", "redeclare function g=one")[1], y=60)

    def test_nothing_acts_twice_and_terminal_waits(self):
        self.write("c.mo", COUNTER)
        self.save("c.mo")
        first, last = self.ends("c.mo", "--resume", "s.state", "--tstop", "3.5")
        self.assert_row(first, passes=1, ticks=3, ends=0)
        self.assert_row(last, passes=1, ticks=4, ends=1)

    def test_other_parameters_change_relations_and_samplers(self):
        self.write("c.mo", COUNTER)
        self.save("c.mo")
        more = ("--resume", "s.state", "--tstop", "3.5", "--set", "limit=3", "--set", "period=0.5")
        first, last = self.ends("c.mo", *more)
        self.assert_row(first, root=0, passes=1, ticks=3)
        self.assert_row(last, root=math.sqrt(0.5), passes=2, ticks=6)
        self.assertIn("changes limit from 1 to 3, period from 1 to 0.5",
                      self.minimo("simulate", "c.mo", *more)[1])

    def test_another_table_of_inputs(self):
        self.write("room.mo", ROOM)
        self.write("u.csv", "time,power\n0,25\n9,25\n")
        self.save("room.mo", "--set", "power=15")
        _, last = self.ends("room.mo", "--resume", "s.state", "--input", "u.csv", "--tstop", "3")
        self.assert_row(last, T=30 - 10 / math.e)

    def test_a_sweep_branches_from_the_state(self):
        self.save("ramp.mo")
        output, _ = self.minimo("sweep", "ramp.mo", "--resume", "s.state", "--tstop", "3",
                                "--vary", "slope={0,10}", "--report", "mean(x)")
        self.assertEqual([round(float(row[2]), 6) for row in table(output)[1:]], [4, 9])
        self.assertIn("starts from the saved state", self.refusal(
            "sweep", "ramp.mo", "--resume", "s.state", "--vary", "x.start=1:2"))

    def test_another_model_is_refused(self):
        self.save("ramp.mo")
        for text, reason in (
                ("model Other Real x; equation der(x) = 1; end Other;", "it is of 'Ramp'"),
                ("model Ramp Real y; equation der(y) = 1; end Ramp;", "'x' is not in this one"),
                ("model Ramp Real x[2] = {1, 2}; end Ramp;", "'x' has another size"),
                ("model Ramp Real x = 1, y = 1; end Ramp;", "'y' is not in that one"),
                ("model Ramp Real x = delay(time, 1); end Ramp;", "whose delays differ")):
            self.write("other.mo", text)
            messages = self.refusal("simulate", "other.mo", "--resume", "s.state")
            self.assertIn("of another model", messages)
            self.assertIn(reason, messages)

    def test_wrong_files_are_refused(self):
        self.save("ramp.mo")
        data = (self.folder / "s.state").read_bytes()
        cut = data[:60]
        for wrong, reason in ((b"", "is not one that"), (b"time,x\n0,1\n", "is not one that"),
                              (data[:8], "cut short"), (data[:-1], "cut short"),
                              (data[:50] + b"!" + data[51:], "damaged"),
                              (cut + struct.pack("<Q", fnv1a(cut)), "damaged"),
                              (data[:8] + b"\2" + data[9:], "a later version")):
            (self.folder / "w.state").write_bytes(wrong)
            self.assertIn(reason, self.refusal("simulate", "ramp.mo", "--resume", "w.state"))

    def test_a_time_that_does_not_fit_the_rest_is_refused(self):
        self.write("d.mo", "model D Real y = delay(time, 0.5); end D;")
        self.save("d.mo")
        data = (self.folder / "s.state").read_bytes()[:-8]
        later = data.replace(struct.pack("<dd", 0, 2), struct.pack("<dd", 0, 200), 1)
        (self.folder / "s.state").write_bytes(later + struct.pack("<Q", fnv1a(later)))
        self.assertIn("delays", self.refusal("simulate", "d.mo", "--resume", "s.state"))

    def test_wrong_options_are_refused(self):
        self.write("room.mo", ROOM)
        self.save("room.mo", "--set", "power=sin(time)")
        resume = ("simulate", "room.mo", "--resume", "s.state")
        self.assertIn("give it again with --set", self.refusal(*resume))
        for more, reason in ((("--tstop", "1"), "before the time of the saved state, 2"),
                             (("--tstart", "0"), "starts at the time of its saved state"),
                             (("--events", "s.state"), "does not write over its input"),
                             (("--save-state", "room.mo"), "Modelica source"),
                             (("--save-state", "-"), "needs a file")):
            self.assertIn(reason, self.refusal(*resume, "--set", "power=1", *more))
        self.assertIn("does not change the saved state",
                      self.minimo(*resume, "--set", "power=1", "--set", "T.start=3")[1])

    def test_a_delay_cannot_reach_beyond_its_past(self):
        self.write("d.mo", "model D parameter Real d = 0.5; Real y = delay(time, d); end D;")
        self.save("d.mo")
        self.assertIn("only 0.5 s of the past",
                      self.refusal("simulate", "d.mo", "--resume", "s.state", "--set", "d=1"))
        self.assert_row(self.ends("d.mo", "--resume", "s.state", "--set", "d=0.2")[0], y=1.8)

    def test_a_failed_run_keeps_the_earlier_state(self):
        self.write("f.mo", 'model F Real x = time; equation assert(x < 3, "far"); end F;')
        self.save("f.mo")
        self.minimo("simulate", "f.mo", "--tstop", "4", "--save-state", "s.state", status=3)
        self.assert_row(self.ends("f.mo", "--resume", "s.state", "--tstop", "2")[1], time=2)

    def test_a_state_of_a_library_that_has_decayed_returns(self):
        """It is exp(-t) up to 50, and then exp(t - 100)."""
        self.write("r.mo", "model R Std.Blocks.Integrator x(y(start = 1)); Real big(start = 3); equation "
                   "der(big) = 0.01; x.u = if time < 50 then -x.y else x.y; end R;")
        self.save("r.mo", time="37")
        last = self.ends("r.mo", "--resume", "s.state", "--tstop", "100")[1]
        self.assertAlmostEqual(last["x.y"], 1, delta=1e-3)

    def test_a_ball_that_is_saved_among_its_last_bounces_comes_to_rest(self):
        self.save(BALL, time="12.855")
        self.assert_row(self.ends(BALL, "--resume", "s.state", "--tstop", "14")[1], h=0, v=0)


class Steady(StateTest):
    def setUp(self):
        super().setUp()
        self.write("room.mo", ROOM)

    def test_the_first_row_is_steady_and_comes_once(self):
        rows = self.rows("room.mo", "--set", "power=7", "--steady", "--interval", "0.5")[1:]
        self.assertEqual([row[0] for row in rows], ["0", "0.5", "1"])
        self.assertEqual({round(float(row[2]), 6) for row in rows}, {12})

    def test_a_run_without_length(self):
        self.assert_row(self.ends("room.mo", "--steady", "--tstop", "0")[1], time=0, T=5)

    def test_a_step_of_the_input_starts_from_the_steady_state(self):
        self.write("u.csv", "time,power\n0,1\n1,1\n1,3\n2,3\n")
        first, last = self.ends("room.mo", "--steady", "--input", "u.csv", "--tstop", "2")
        self.assert_row(first, T=6)
        self.assert_row(last, T=8 - 2 / math.e)

    def test_each_run_of_a_sweep_has_its_own(self):
        output, _ = self.minimo("sweep", "room.mo", "--steady", "--set", "power=8",
                                "--vary", "k={1,4}", "--report", "max(T)")
        self.assertEqual([round(float(row[2]), 6) for row in table(output)[1:]], [13, 7])

    def test_none_is_found(self):
        self.write("n.mo", "model N Real x(start = 0, fixed = true); "
                   "equation der(x) = 1 + x^2; end N;")
        self.assertIn("no steady state", self.refusal("simulate", "n.mo", "--steady", status=3))

    def test_a_delay_that_would_keep_its_start_value_is_refused(self):
        self.write("d.mo", "model D Real x(start = 1, fixed = true), y = delay(x, 1); "
                   "equation der(x) = y - 2 * x; end D;")
        self.assertIn("what is delayed", self.refusal("simulate", "d.mo", "--steady", status=4))

    @needs("LAPACK")
    def test_linearize_takes_inputs_and_saved_states(self):
        self.write("q.mo", "model Q input Real u; output Real x(start = 0, fixed = true); "
                   "equation der(x) = u - x^2; end Q;")
        self.write("u.csv", "time,valve\n0,9\n50,9\n")
        table_options = ("--input", "u.csv", "--map", "valve=u")
        self.save("q.mo", *table_options, time="20")
        for point in (("--steady", "--set", "x.start=1"), ("--at", "20"), ("--resume", "s.state")):
            output, _ = self.minimo("linearize", "q.mo", *table_options, *point, "-o", "-")
            self.assertAlmostEqual(json.loads(output)["A"][0][0], -6, delta=1e-4)
