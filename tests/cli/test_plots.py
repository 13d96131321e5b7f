"""Figures: what is chosen, and what reaches a terminal or a file."""

import os
import re
import resource
import struct
import xml.etree.ElementTree as ElementTree
from array import array

from capped import starts_under_caps
from harness import BALL, CliTest
from matfile import matrix_bytes
from terminal import Terminal

FIGURED = """model Figured
  Real a(unit = "m") = 1 * time, b(unit = "m") = 2 * time, c(unit = "V") = -3 * time;
  annotation(Documentation(figures = {
    Figure(plots = {Plot(curves = {Curve(y = c)})}),
    Figure(preferred = true, plots = {Plot(title = "Both\\a", y = Axis(min = -4, max = 4),
      curves = {Curve(y = a, legend = "first"), Curve(y = b), Curve(y = missing)})})}));
end Figured;
"""


def is_dot(character):
    return "\u2801" <= character <= "\u28ff"


def dotted_rows(shown):
    return [line for line in shown.splitlines() if any(map(is_dot, line))]


def dotted_columns(shown):
    return {i for line in shown.splitlines() for i, cell in enumerate(line) if is_dot(cell)}


class OnATerminal(CliTest):
    def shown(self, *arguments, **how):
        status, shown = Terminal(self, "simulate", *arguments, **how).finish()
        self.assertEqual(status, 0, shown)
        return shown

    def test_what_is_only_named_like_a_state_is_a_curve(self):
        self.write("m.mo", "model M record P Real active; end P; record G P power; end G; "
                   "G grid(power(active = time)); end M;")
        self.assertGreater(len(dotted_columns(self.shown("m.mo", "--y", "grid.power.active"))), 60)
        self.write("m.mo", "model M model S Boolean active = time > 0.5; end S; S step; end M;")
        self.assertGreater(len(dotted_columns(self.shown("m.mo"))), 60)

    def test_each_unit_has_a_panel_and_events_are_marked(self):
        shown = self.shown(BALL, "--tstop", "4")
        self.assertRegex(shown, r"(?s)h \[m\].*v \[m/s\].*time \[s\]")
        axis = next(line for line in shown.splitlines() if "└" in line).partition("└")[2]
        times = [4 * (i + 0.5) / len(axis) for i, cell in enumerate(axis) if cell == "▴"]
        self.assertEqual(len(times), 2)
        self.assertAlmostEqual(times[0], 10 / 7, delta=0.06)
        self.assertAlmostEqual(times[1], 26 / 7, delta=0.06)

    def test_the_plot_fills_the_width_of_the_window(self):
        for columns in (20, 47, 120):
            plot = self.shown(BALL, "--y", "h", "--xy", "h:v", "-o", "r.csv", columns=columns)
            self.assertEqual(max(map(len, plot.splitlines())), columns)

    def test_colours_obey_no_color(self):
        self.assertNotIn("\033", self.shown(BALL))
        self.assertIn("\033[0;38;5;", self.shown(BALL, NO_COLOR=""))

    def test_the_order_of_choice(self):
        self.write("f.mo", FIGURED)
        shown = self.shown("f.mo")
        self.assertIn("Both?  [m]  ─a first  ─b b\n", shown)
        self.assertRegex(shown, r"-4 ┤")
        self.assertIn("draws 'missing'", shown)
        self.assertIn("c [V]", self.shown("f.mo", "--vars", "c"))
        shown = self.shown("f.mo", "--vars", "c", "--y", "b")
        self.assertIn("b [m]", shown)
        self.assertNotIn("[V]", shown)

    def test_a_circle_is_round_where_the_units_agree(self):
        self.write("c.mo", 'model C Real x(unit = "m") = cos(7 * time), '
                   'y(unit = "m") = sin(7 * time); end C;')
        shown = self.shown("c.mo", "--xy", "x:y", columns=120)
        self.assertAlmostEqual(len(dotted_columns(shown)), 2 * len(dotted_rows(shown)), delta=3)


class Saved(CliTest):
    def plot(self, *arguments):
        return self.minimo("plot", *arguments)[0]

    def test_one_high_row_among_many_shows(self):
        rows = (f"{i},{100 if i == 54321 else i % 2}\n" for i in range(100001))
        self.write("r.csv", "time,x\n" + "".join(rows))
        top = dotted_rows(self.plot("r.csv"))[0]
        self.assertRegex(top, "^ *100 ┤")
        self.assertEqual(dotted_columns(top), {6 + int(0.54321 * 74)})

    def test_empty_cells_are_a_gap(self):
        self.write("r.csv", "time,x\n0,1\n1,1\n2,\n3,1\n4,1\n")
        self.assertAlmostEqual(len(dotted_columns(self.plot("r.csv"))), 74 / 2, delta=1.5)

    def begin_mat_file(self, width, height, is_transposed):
        """Returns the file, open at its numbers. The first column is the time, and the last is x."""
        names = [b"time", *(b"%4d" % i for i in range(width - 2)), b"x   "]
        kind = [b"Atrajectory", b"1.0", b"", b"binTrans" if is_transposed else b"binNormal"]
        file = open(self.folder / "r.mat", "wb")
        file.write(matrix_bytes("Aclass", 51, list(zip(*(line.ljust(11) for line in kind)))))
        file.write(matrix_bytes("names", 51, names if is_transposed else list(zip(*names))))
        shape = (width, height) if is_transposed else (height, width)
        file.write(struct.pack("5i", 0, *shape, 0, 5) + b"data\0")
        return file

    def test_a_mat_file_of_many_blocks_in_both_layouts(self):
        width, times = 2000, range(1100)
        self.write("r.csv", "time,x\n" + "".join(f"{t},{t * t % 701}\n" for t in times))
        rows = [[t, *[0] * (width - 2), t * t % 701] for t in times]
        for is_transposed in True, False:
            with self.begin_mat_file(width, len(times), is_transposed) as file:
                for entry in rows if is_transposed else zip(*rows):
                    array("d", entry).tofile(file)
            self.assertEqual(self.plot("r.mat", "--y", "x"), self.plot("r.csv"))
            self.minimo("compare", "r.mat", "r.csv")

    def test_a_mat_file_may_be_larger_than_the_memory(self):
        width, height, memory = 5000, 5000, 100 << 20
        with self.begin_mat_file(width, height, True) as file:
            file.seek(8 * width * (height - 1), os.SEEK_CUR)
            array("d", [1] * width).tofile(file)

        def cap():
            resource.setrlimit(resource.RLIMIT_AS, (memory, memory))

        shown, _ = self.minimo("plot", "r.mat", "--y", "x", preexec_fn=cap if starts_under_caps() else None)
        self.assertGreater(len(dotted_columns(shown)), 60)

    def test_states_are_bands(self):
        self.write("r.csv", "time,x,C.active,C.On.active,C.Off.active\n"
                   "0,0,1,1,0\n1,1,1,1,0\n1,1,1,0,1\n4,0,1,0,1\n")
        shown = self.plot("r.csv", "--y", "x")
        self.assertIn("C  █ On  ░ Off", shown)
        self.assertIn("█" * 18 + "░" * 56 + "\n", shown)

    def test_a_state_that_is_never_left_keeps_its_band(self):
        self.write("r.csv", "time,x,m.C.active,m.C.A.active,m.C.A.I.active,m.C.B.active\n"
                   "0,0,1,1,1,0\n1,1,1,1,1,0\n")
        lanes = [line.strip() for line in self.plot("r.csv").splitlines() if " █ " in line]
        self.assertEqual(lanes, ["m.C  █ A  ░ B", "m.C.A  █ I"])

    def test_a_number_that_is_named_like_a_state_is_a_curve(self):
        self.write("r.csv", "time,grid.power.active\n0,0\n1,1\n2,5\n")
        for asked in (), ("--y", "grid.power.active"):
            shown = self.plot("r.csv", *asked)
            self.assertNotIn("█", shown)
            self.assertGreater(len(dotted_columns(shown)), 60)

    def test_times_in_different_units_are_overlaid_in_seconds(self):
        self.write("b.csv", "time,x\n0,1\n120,0\n")
        shown = []
        for text in "time [min],x\n0,0\n1,1\n", "time,x\n0,0\n60,1\n":
            self.write("a.csv", text)
            shown.append((self.plot("a.csv", "b.csv"), self.plot("b.csv", "a.csv")))
        self.assertEqual(*shown)

    def test_files_are_overlaid_by_the_names_of_their_columns(self):
        self.write("a.csv", "time,x,note\n0,0,start\n1,1,\n")
        self.write("b.csv", "x;time\n-2,0;0\n-1,5;2\n")
        shown = self.plot("a.csv", "b.csv")
        self.assertIn("─a a.csv: x  ─b b.csv: x", shown)
        labels = [float(label) for label in re.findall(r"(\S+) ┤", shown)]
        self.assertEqual((min(labels), max(labels)), (-2, 1))

    def test_a_mat_file_is_drawn_like_a_table_of_its_numbers(self):
        self.minimo("simulate", "ramp.mo", "-o", "r.mat", "--interval", "0.5")
        self.write("r.csv", "time,x,slope\n0,0,2\n0.5,1,2\n1,2,2\n")
        self.assertEqual(self.plot("r.mat"), self.plot("r.csv", "--y", "x"))
        self.assertEqual(self.plot("r.mat", "--y", "slope"), self.plot("r.csv", "--y", "slope"))

    def test_a_wrong_name_gets_a_hint(self):
        self.write("r.csv", "time,height\n0,1\n")
        self.assertIn("did you mean 'height'", self.refusal("plot", "r.csv", "--y", "hieght"))
        self.assertIn("colon", self.refusal("plot", "r.csv", "--xy", "height"))


class Files(CliTest):
    def draw(self, name, *options, source=BALL, status=0):
        self.minimo("simulate", source, "-o", "r.csv", "--plot", name, *options, status=status)
        return (self.folder / name).read_bytes()

    def test_each_format(self):
        png = self.draw("r.png")
        self.assertEqual((png[1:4], struct.unpack(">I", png[16:20])), (b"PNG", (1440,)))
        self.assertRegex(self.draw("r.PDF"), rb"(?s)^%PDF.*%%EOF\s*$")

    def test_a_ramp_runs_from_corner_to_corner(self):
        svg = ElementTree.fromstring(self.draw("r.svg", source="ramp.mo"))
        curves = [path.get("d").split() for path in svg.iter() if "44.70" in str(path.attrib)]
        points = [(float(c[i + 1]), float(c[i + 2])) for c in curves[1:] for i in range(0, len(c), 3)]
        (left, low), (right, high) = points[0], points[-1]
        self.assertEqual((right, round(low - high)), (464, round(230 / 1.1)))
        for x, y in points:
            self.assertAlmostEqual((x - left) / (right - left), (low - y) / (low - high), places=3)

    def test_a_run_that_fails_is_drawn_so_far(self):
        self.write("f.mo", 'model F Real x = time; equation assert(x < 0.5, "no"); end F;')
        self.assertEqual(self.draw("r.png", source="f.mo", status=3)[1:4], b"PNG")

    def test_stray_bytes_in_a_name_do_no_harm(self):
        (self.folder / "r.csv").write_bytes(b"time,H\xf6he </svg>\n0,1\n1,2\n")
        self.minimo("plot", "r.csv", "--plot", "r.svg")
        self.assertTrue(ElementTree.parse(self.folder / "r.svg").getroot().tag.endswith("svg"))

    def test_mistakes_leave_earlier_files_alone(self):
        for options, message in (
            (("--plot", "r.jpg"), ".png, .svg or .pdf"),
            (("--plot", "none/r.png"), "No such file"),
            (("--plot", "r.png", "--y", "hh"), "no variable matches 'hh'"),
            (("--plot", "new.png", "--xy", "h,v:h,v,e"), "make no pairs"),
        ):
            self.write("r.csv", "earlier")
            self.write("r.png", "earlier")
            self.assertIn(message, self.refusal("simulate", BALL, "-o", "r.csv", *options))
            self.assertEqual(self.read("r.csv") + self.read("r.png"), 2 * "earlier")
            self.assertFalse((self.folder / "new.png").exists())

    def test_cairo_is_loaded_only_for_a_figure(self):
        traced = {**os.environ, "LD_DEBUG": "files"}
        self.assertNotIn("cairo", self.minimo("simulate", BALL, env=traced)[1])
        self.assertIn("cairo", self.minimo("simulate", BALL, "--plot", "r.svg", env=traced)[1])
