"""Data in and out: --input, results as MAT files, and `minimo compare`."""

import math
import signal
import time

from harness import BALL, TIMEOUT_SECONDS, CliTest, table
from matfile import matrix_bytes, read_matrices, texts

DRIVEN = """model Driven
  input Real u(unit = "m");
  Real x(start = 0, fixed = true);
equation
  der(x) = u;
end Driven;
"""
RAMP_AND_JUMP = "time,u\n0,0\n1,2\n1,-1\n2,-1\n"


class Input(CliTest):
    def driven(self, text, *arguments, model=DRIVEN):
        self.write("m.mo", model)
        self.write("u.csv", text)
        return ("m.mo", "--input", "u.csv", "--tstop", "2", "--tolerance", "1e-9", *arguments)

    def numbers(self, *arguments):
        return [list(map(float, row)) for row in self.rows(*arguments)[1:]]

    def test_a_ramp_and_a_jump(self):
        arguments = self.driven(RAMP_AND_JUMP, "--interval", "0.5", "--events", "e.csv")
        output, messages = self.minimo("simulate", *arguments, "--vars", "u,x")
        self.assertEqual(messages, "")
        expected = [(0, 0, 0), (0.5, 1, 0.25), (1, 2, 1), (1, -1, 1), (1.5, -1, 0.5), (2, -1, 0)]
        rows = table(output)[1:]
        self.assertEqual([(float(t), float(u), round(float(x), 6)) for t, u, x in rows], expected)
        self.assertEqual(table(self.read("e.csv"))[1:], [["1", "input", "u", "jumps to -1"]])

    def test_a_spreadsheet_gives_the_same(self):
        clean = self.rows(*self.driven("time,u\n0,0.5\n2,1.5\n"))
        saved = "\ufeffTrial 3;;\r\nTime [s];note;u [m]\r\n0;;0,5\r\n;;\r\n2;fine;1,5\r\n"
        self.assertEqual(self.rows(*self.driven(saved)), clean)

    def test_a_narrow_pulse_is_not_missed(self):
        pulse = "time,u\n0,0\n1.2345,0\n1.2346,10000\n1.2347,0\n2,0\n"
        self.assertAlmostEqual(self.numbers(*self.driven(pulse, "--vars", "x"))[-1][1], 1, delta=1e-6)

    def test_the_ends_hold_and_a_run_may_start_within(self):
        short = "time,u\n0.5,1\n1.5,3\n"
        self.assertIn("first and last rows hold", self.minimo("simulate", *self.driven(short))[1])
        self.assertAlmostEqual(self.numbers(*self.driven(short))[-1][2], 4, delta=1e-6)
        self.assertEqual(self.numbers(*self.driven(short, "--tstart", "1"))[0][:2], [1, 2])

    def test_arrays_whole_numbers_and_derivatives(self):
        model = """model M
          input Real u[2] = {7, 8}; input Integer n; input Boolean on;
          Real slope = der(u[2]); Integer count(start = 0, fixed = true);
        equation
          when on then count = pre(count) + n; end when;
        end M;"""
        text = "time,u[2],n,on\n0,0,1,0\n1,3,5,1\n2,3,6,1\n"
        wanted = ("--interval", "0.5", "--no-event-rows", "--vars", "u,slope,n,count")
        rows = self.numbers(*self.driven(text, *wanted, model=model))
        self.assertEqual([rows[1], rows[3]], [[0.5, 7, 1.5, 3, 1, 0], [1.5, 7, 3, 0, 5, 5]])

    def test_mistakes_are_named(self):
        for text, arguments, words in (
            ("time,u\n0,0\n2,1\n1,1\n", [], "line 4: the time goes back"),
            ("time,u\n0,0\n1,\n", [], "'u' has no value"),
            ("time,v\n0,0\n", [], "no column of 'u.csv'"),
            ("time,u,u\n0,0,1\n", [], "'u'"),
            (RAMP_AND_JUMP, ["--set", "u=1"], "both --set"),
            (RAMP_AND_JUMP, ["-o", "u.csv"], "over its input"),
        ):
            self.assertIn(words, self.refusal("simulate", *self.driven(text, *arguments)))
            self.assertEqual(self.read("u.csv"), text)


class MatResult(CliTest):
    def test_the_layout(self):
        self.minimo("simulate", "ramp.mo", "--interval", "0.5", "--solver", "euler", "--step", "0.25",
                    "-o", "r.mat")
        found = read_matrices(self.folder / "r.mat")
        self.assertEqual(list(found), ["Aclass", "name", "description", "dataInfo", "data_1", "data_2"])
        self.assertEqual(texts(zip(*found["Aclass"])), ["Atrajectory", "1.1", "", "binTrans"])
        self.assertEqual(texts(found["name"]), ["time", "x", "der(x)", "slope"])
        self.assertEqual([place[:2] for place in found["dataInfo"]], [[0, 1], [2, 2], [2, 3], [1, 2]])
        self.assertEqual(found["data_1"], [[0, 2], [1, 2]])
        self.assertEqual(found["data_2"], [[0, 0, 2], [0.5, 1, 2], [1, 2, 2]])

    def test_it_is_whole_after_an_interrupt(self):
        path = self.folder / "r.mat"
        process = self.start("simulate", "ramp.mo", "--tstop", "1e9", "--interval", "1", "-o", "r.mat")
        while process.poll() is None and not (path.exists() and path.stat().st_size > 10000):
            time.sleep(0.002)
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(TIMEOUT_SECONDS), 130)
        found = read_matrices(path)
        end, x, _ = found["data_2"][-1]
        self.assertEqual((end, found["data_1"][1][0]), (len(found["data_2"]) - 1, end))
        self.assertAlmostEqual(x / end, 2)


class Files(CliTest):
    def test_the_log_lists_events_that_no_when_clause_has(self):
        self.write("m.mo", """model M
          Real x(start = 0, fixed = true), late = delay(der(x), 0.45);
        equation
          der(x) = if time < 0.3 then 1 elseif x < 0.5 then 2 else 0.1;
        end M;""")
        self.minimo("simulate", "m.mo", "--events", "e.csv", "--tstop", "0.8")
        log = [(round(float(row[0]), 6), *row[1:]) for row in table(self.read("e.csv"))[1:]]
        self.assertEqual(
            log, [(0.3, "relation", "", "time < 0.3"), (0.4, "relation", "", "x < 0.5"), (0.75, "time", "", "")])

    def test_a_run_without_a_row_leaves_the_earlier_files(self):
        self.write("m.mo", "model M Real y(start = 1); equation y^2 = -1 - time; end M;")
        for result in ("r.csv", "r.mat"):
            for name in (result, "e.csv"):
                self.write(name, "earlier")
            self.minimo("simulate", "m.mo", "-o", result, "--events", "e.csv", status=3)
            self.assertEqual([self.read(result), self.read("e.csv")], ["earlier"] * 2)
        self.minimo("simulate", "m.mo", "-o", "new.csv", status=3)
        self.assertFalse((self.folder / "new.csv").exists())


class Compare(CliTest):
    def compared(self, a, b, *arguments, status=0):
        self.write("a.csv", a)
        self.write("b.csv", b)
        return "".join(self.minimo("compare", "a.csv", "b.csv", *arguments, status=status))

    def test_the_first_difference_is_named(self):
        a, b = "time,x,y\n0,0,0\n1,1,1\n2,2,2\n", "time,y,x\n0,0,0\n1,1.002,1\n2,2,2.5\n"
        told = self.compared(a, b, "--tolerance", "1e-3", status=1)
        self.assertTrue(told.startswith("y first differs at time 1: 1 in a.csv, 1.002 in b.csv"), told)
        self.assertIn("agree", self.compared(a, b, "--tolerance", "3e-3", "--vars", "y"))

    def test_the_reference_is_converted_to_the_unit_of_the_result(self):
        metres = "time,h [m],T [K]\n0,0,273.15\n60,1,283.15\n"
        self.compared(metres, "time [min],h [mm],T [°C]\n0,0,0\n1,1000,10\n")
        told = self.compared(metres, metres.replace("[m]", "[mm]"), status=1)
        self.assertIn("1 in a.csv, 0.001 in b.csv", told)

    def test_other_grids_are_interpolated(self):
        self.compared("time,x\n0,0\n0.4,4\n0.9,9\n2,20\n", "time,x\n0,0\n1,10\n2,20\n")

    def test_every_row_of_both_results_counts(self):
        flat, spike = "time,x\n0,0\n1,0\n2,0\n", "time,x\n0,0\n0.5,100\n1,0\n2,0\n"
        self.assertIn("0.5: 0 in a.csv, 100 in b.csv", self.compared(flat, spike, status=1))
        self.assertIn("0.5: 100 in a.csv, 0 in b.csv", self.compared(spike, flat, status=1))

    def test_a_curve_agrees_with_itself_on_another_grid_but_not_with_a_shifted_one(self):
        def curve(rows, shift=0):
            times = (6 * i / rows for i in range(rows + 1))
            return "time,x,y\n" + "".join(f"{t},{math.sin(t + shift)},{abs(t - 2.345)}\n" for t in times)

        self.compared(curve(50), curve(333))
        self.compared(curve(333), curve(50))
        self.compared(curve(331), curve(333, shift=1e-3), status=1)

    def test_a_result_without_rows_at_events_agrees(self):
        self.minimo("simulate", BALL, "--tstop", "5", "-o", "a.csv")
        self.minimo("simulate", BALL, "--tstop", "5", "-o", "b.csv", "--no-event-rows")
        self.minimo("compare", "a.csv", "b.csv")

    def test_each_signal_has_its_own_size(self):
        small = "time,q\n0,1e-9\n1,{}\n".format
        self.compared(small(2e-7), small(-2e-7), status=1)
        self.compared(small(2e-7), small(-2e-7), "--absolute", "1e-6")
        self.compared("time,p\n0,1e5\n1,0\n", "time,p\n0,1e5\n1,0.01\n")

    def test_the_spellings_of_other_tools_are_paired(self):
        ours = 'time,"T[1,2]",der(a.b.x),der(der(a.y))\n0,1,1,1\n'
        theirs = 'Time,"T[1, 2]",a.b.der(x),a.der(der(y))\n0,1,{},1\n'.format
        self.assertIn("in 3 columns", self.compared(ours, theirs(1)))
        self.assertIn("der(a.b.x) first differs", self.compared(ours, theirs(2), "--vars", "der(*)", status=1))

    def test_a_column_of_the_reference_must_be_there(self):
        fewer, more = "time,x\n0,1\n", "time,x,y,z\n0,1,2,3\n"
        self.assertIn("only b.csv has the columns 'y', 'z'", self.compared(fewer, more, status=1))
        self.assertIn("only b.csv has", self.compared(fewer, more, "--shared"))
        self.assertIn("only a.csv has", self.compared(more, fewer))

    def test_an_event_may_move_a_little(self):
        jump = "time,x\n0,0\n{0},0\n{0},1\n2,1\n".format
        self.compared(jump(1), jump(1.0000001))
        self.compared(jump(1), jump(1.01), status=1)

    def test_a_short_run_and_an_absent_value_differ(self):
        whole = "time,x\n0,1\n2,1\n"
        self.assertIn("times differ", self.compared(whole, "time,x\n0,1\n1,1\n", status=1))
        self.assertIn("absent", self.compared(whole, "time,x\n0,1\n2,\n", status=1))
        self.assertIn("in common", self.compared(whole, "time,y\n0,1\n2,1\n", status=2))

    def test_mat_against_csv(self):
        for name, more in (("a.mat", []), ("b.csv", []), ("c.mat", ["--set", "e=0.7"])):
            self.minimo("simulate", BALL, "--tstop", "3", "-o", name, *more)
        self.assertEqual(self.minimo("compare", "a.mat", "b.csv", "--tolerance", "0")[1], "")
        self.assertIn("v first differs at time 1.42", self.minimo("compare", "c.mat", "b.csv", status=1)[0])

    def test_a_mat_file_in_single_precision_with_an_alias(self):
        def text(*rows):
            return list(zip(*(row.ljust(11).encode() for row in rows)))

        whole = b"".join(matrix_bytes(*matrix) for matrix in (
            ("Aclass", 51, text("Atrajectory", "1.1", "", "binNormal")),
            ("name", 51, text("Time", "x", "minus")),
            ("dataInfo", 20, [[0, 2, 2], [1, 2, -2], [0, 0, 0], [-1, -1, -1]]),
            ("data_2", 10, [[0, 1], [3, 4]])))
        self.write("b.csv", "time,x,minus\n0,3,-3\n1,4,-4\n")
        (self.folder / "a.mat").write_bytes(whole)
        self.assertIn("in 2 columns", self.minimo("compare", "a.mat", "b.csv")[0])
        (self.folder / "a.mat").write_bytes(whole[:-3])
        self.assertIn("cut short", self.refusal("compare", "a.mat", "b.csv"))
