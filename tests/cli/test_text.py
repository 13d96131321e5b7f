"""The user's names and descriptions stay text in every format."""

import json
from xml.etree import ElementTree

from harness import CliTest, table

# Markup, quotes, a backslash, a line end, a terminal's escape and a stray byte of Latin-1.
SOURCE = rb"""model '=<M>' "@ODD"
  parameter Real '-kODD' = 2 "=ODD";
  input Real '@uODD' "+ODD";
  output Real '=xODD'(start = 1, fixed = true, unit = "ODD") "-ODD";
  connector C Real e; flow Real f; end C;
  model Part "ODD" C '<c>'; equation '<c>'.e = 0; end Part;
  Part '+pODD' "ODD";
equation
  der('=xODD') = -'-kODD' * '=xODD' + '@uODD';
  when time > 0.9 then terminate("=ODD\n"); end when;
statechart
  state Chart extends State "ODD";
    State '=aODD'(isInitial = true) "ODD";
    State '@bODD';
    transition '=aODD' -> '@bODD' guard time > 0.5 and "ODD" <> "" end transition;
  end Chart;
end '=<M>';
""".replace(b"ODD", b'<b>&amp;,\\"\\\\N\x1b[2J\xb0')
SHOWN = "\ufffd[2J\ufffd"


class Text(CliTest):
    def setUp(self):
        super().setUp()
        (self.folder / "m.mo").write_bytes(SOURCE)

    def make(self, command, *options):
        self.minimo(command, "m.mo", *options, errors="replace")

    def cells(self, name):
        """The cells that hold the odd text, from a table that is regular and has no formula."""
        rows = table(self.read(name))
        self.assertEqual(len({len(row) for row in rows}), 1)
        odd = [cell for row in rows for cell in row if "<b>" in cell]
        self.assertTrue(odd)
        for cell in odd:
            self.assertNotIn(cell[0], "=+-@")
            self.assertIn(SHOWN, cell)
        return odd

    def test_results_and_events(self):
        self.make("simulate", "-o", "r.csv", "--events", "e.csv")
        self.cells("r.csv")
        self.assertIn(f"'=<b>&amp;,\"\\N{SHOWN}\n", self.cells("e.csv"))
        self.minimo("compare", "r.csv", "r.csv", errors="replace")

    def test_sweep_and_optimize(self):
        name = SOURCE.split(b"Real ")[1].split(b" = ")[0]
        signal = SOURCE.split(b"Real ")[3].split(b"(start")[0]
        report = b"-final(" + signal + b")"
        self.make("sweep", "--vary", name + b"=1:2", b"--report=" + report, "-o", "s.csv")
        self.assertEqual(len(self.cells("s.csv")), 2)
        self.make("optimize", "--free", name + b"=1..2", b"--minimize=" + report, "-o", "o.csv")
        self.cells("o.csv")

    def test_linearize(self):
        self.make("linearize", "-o", "l.json")
        found = json.loads(self.read("l.json"))
        self.assertEqual(found["model"], "'=<M>'")
        self.assertRegex(found["states"][0], "^'=x<b>&amp;,.*\x1b\\[2J\ufffd'$")

    def test_plots(self):
        self.make("simulate", "-o", "r.csv", "--plot", "p.svg")
        self.assertTrue(ElementTree.fromstring(self.read("p.svg")).findall(".//{*}path"))

    def test_diagrams(self):
        for view in ("class", "component", "statechart"):
            with self.subTest(view):
                self.make("diagram", "--view", view, "-o", "d.dot")
                self.assertNotRegex(self.read("d.dot"), "\x1b|<b>&")
                self.make("diagram", "--view", view, "-o", "d.svg")
                words = "".join(ElementTree.fromstring(self.read("d.svg")).itertext())
                self.assertIn("<b>&amp;,", words)
