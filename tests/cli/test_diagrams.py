"""minimo diagram. The pictures are read back from their SVG."""

import random
import re
import xml.etree.ElementTree as ElementTree

from harness import ROOT, CliTest
from reference_charts import model_source, random_model

SVG = "{http://www.w3.org/2000/svg}"

RIG = """connector Pin Real v; flow Real i; end Pin;
connector In = input Real;
connector Out = output Real;
partial model Part
  parameter Real size = 2;
  Pin p;
end Part;
model Device
  extends Part;
  In u;
  Out y;
  Real T;
end Device;
model Rig
  Device a, b, c, d, e[2];
  dynamic Device spare;
  Real unrelated = time;
equation
  connect(a.p, b.p);
  connect(c.u, b.y);
  c.T = 2 * d.T;
  connect(d.p, e[1].p);
  e[2].u = d.y;
end Rig;
"""

PLAYER = """model Lamp
statechart
  state Light extends State;
    State Dark(isInitial = true);
  end Light;
end Lamp;
model Player
  event Boolean press;
  Integer n;
  Lamp one, other;
statechart
  state Deck extends State;
    state Motor extends State(hasHistory = true);
      State Slow(isInitial = true), Fast;
      transition Slow -> Fast guard n < 3 and n > 1 end transition;
    end Motor;
    state Both extends State(isConcurrent = true);
      entry action n := 0; end entry;
      Motor left, right;
    end Both;
    State Off(isInitial = true), Broken(isFinal = true);
    Both On;
    transition Off -> On event press guard n == 0 action n := n + 1; end transition;
    transition On -> On event press end transition;
    transition On.left.Fast -> Broken end transition;
  end Deck;
end Player;
"""


def words(element):
    return [" ".join(text.text.split()) for text in element.iter(SVG + "text")]


class DiagramTest(CliTest):
    def draw(self, source, view, *model):
        self.write("drawn.mo", source)
        self.assertEqual(
            self.minimo("diagram", "drawn.mo", *model, "--view", view, "-o", "d.svg"), ("", "")
        )
        self.svg = ElementTree.parse(self.folder / "d.svg").getroot()

    def groups(self, kind):
        groups = [group for group in self.svg.iter(SVG + "g") if group.get("class") == kind]
        return [(group.find(SVG + "title").text, group) for group in groups]

    def edges(self, name_at):
        """By the names of their ends: the label, and how the marks at the ends are filled."""
        names = {key: words(node)[name_at] for key, node in self.groups("node")}
        found = {}
        for key, edge in self.groups("edge"):
            marks = [mark for mark in edge if mark.tag in (SVG + "polygon", SVG + "ellipse")]
            fills = ["hollow" if mark.get("fill") == "none" else "full" for mark in marks]
            found[tuple(names[end] for end in key.split("->"))] = (" ".join(words(edge)), fills)
        return found

    def test_class_view(self):
        self.draw(RIG, "class")
        boxes = [words(node) for _, node in self.groups("node")]
        self.assertIn(["«partial model»", "Part", "+ size : Real = 2"], boxes)
        self.assertIn(["«connector»", "Pin", "+ v : Real", "+ i : flow Real"], boxes)
        self.assertEqual(
            self.edges(name_at=1),
            {
                ("Rig", "Device"): ("a, b, c, d, e[2], spare [0..1]", ["full"]),
                ("Part", "Device"): ("", ["hollow"]),
                ("Part", "Pin"): ("p", ["full"]),
            },
        )

    def test_a_partial_class_and_a_package_can_be_drawn(self):
        self.draw(RIG, "class", "Part")
        self.assertEqual(list(self.edges(name_at=1)), [("Part", "Pin")])
        self.draw(f"package Shop {RIG} end Shop;", "class")
        self.assertIn(("Rig", "Device"), self.edges(name_at=1))

    def test_a_class_of_the_standard_library_has_one_box(self):
        self.draw((ROOT / "examples/billiards.mo").read_text(), "class")
        self.assertCountEqual(
            self.edges(name_at=1),
            [("Billiards", "Table"), ("Billiards", "Ball"), ("MassPoint", "Ball")],
        )

    def test_component_view_tells_the_links_apart(self):
        self.draw(RIG, "component")
        self.assertEqual(
            self.edges(name_at=0),
            {
                ("a", "b"): ("p – p", ["full", "full"]),
                ("b", "c"): ("y → u", ["full"]),
                ("c", "d"): ("T", ["hollow", "hollow"]),
                ("d", "e[2]"): ("p – [1].p, y → [2].u", ["full", "full"]),
            },
        )
        legend = " ".join(words(self.svg))
        for kind in "connector", "scalar equation", "input/output", "mixed":
            self.assertIn(kind, legend)
        self.assertIn("dynamic Device", words(self.svg))
        self.assertNotIn("unrelated", words(self.svg))

    def test_statechart_view(self):
        self.draw(PLAYER, "statechart")
        clusters = sorted(words(cluster) for _, cluster in self.groups("cluster"))
        self.assertEqual(
            clusters,
            [["Lamp.Light"], ["On", "entry / n := 0"], ["Player.Deck"], ["left"], ["right"]],
        )
        labels = words(self.svg)
        self.assertIn("press [n == 0] / n := n + 1", labels)
        self.assertIn("Broken", labels)
        self.assertEqual(labels.count("[n < 3 and n > 1]"), 2)
        self.assertEqual(labels.count("H"), 2)
        marks = [node for _, node in self.groups("node") if not words(node)]
        rings = sorted(len(mark.findall(SVG + "ellipse")) for mark in marks)
        self.assertEqual(rings, [1, 1, 1, 1, 2])

    def test_a_transition_without_a_label_keeps_its_own_arrow(self):
        self.draw(
            """model M statechart state C extends State; State A, B;
            transition A -> B guard time > 1 end transition; transition A -> B end transition;
            end C; end M;""",
            "statechart",
        )
        self.assertCountEqual([words(edge) for _, edge in self.groups("edge")], [["[time > 1]"], []])

    def test_tangled_charts_are_drawn_with_every_state(self):
        for seed in range(40):
            with self.subTest(seed=seed):
                source = model_source(random_model(random.Random(seed)))
                self.draw(source, "statechart")
                names = [word for word in words(self.svg) if re.fullmatch(r"s\d", word)]
                self.assertEqual(len(names), len(re.findall(r"(?m)^ *(?!transition)\w+ s\d\b", source)))

    def test_text_stays_text(self):
        self.draw(
            r"""model '<b>' "<i>&amp;\"\\N</i>" Real 'a&b'; end '<b>';""",
            "class",
        )
        self.assertEqual(
            words(self.svg), ["«model»", "'<b>'", '<i>&amp;"\\N</i>', "+ 'a&b' : Real"]
        )

    def test_a_stray_byte_does_no_harm(self):
        (self.folder / "old.mo").write_bytes(b'model M "20 \xb0C" end M;')
        self.minimo("diagram", "old.mo", "-o", "d.svg")
        self.assertIn("20 \ufffdC", self.read("d.svg"))

    def test_formats(self):
        self.minimo("diagram", "ramp.mo", "-o", "d.PNG")
        self.assertEqual((self.folder / "d.PNG").read_bytes()[:4], b"\x89PNG")
        self.minimo("diagram", "ramp.mo", "-o", "d.dot")
        self.assertRegex(self.read("d.dot"), r"(?s)^digraph .*slope : Real = 2")
        self.assertEqual(self.minimo("diagram", "ramp.mo")[0], self.read("d.dot"))
        self.assertIn(".svg, .png or .dot", self.refusal("diagram", "ramp.mo", "-o", "d.pdf"))
        self.assertIn("Modelica source", self.refusal("diagram", "ramp.mo", "-o", "ramp.mo"))

    def test_a_failure_leaves_the_earlier_picture(self):
        self.write("d.svg", "earlier")
        self.write("wrong.mo", "model M Absent a; end M;")
        for view in "class", "component", "statechart":
            messages = self.refusal("diagram", "wrong.mo", "--view", view, "-o", "d.svg", status=1)
            self.assertIn("wrong.mo:1:9: error: there is no class 'Absent'", messages)
        messages = self.refusal("diagram", "ramp.mo", "--view=statechart", "-o", "d.svg", status=1)
        self.assertIn("has a statechart", messages)
        messages = self.refusal("diagram", "ramp.mo", "--view=component", "-o", "d.svg", status=1)
        self.assertIn("has no components", messages)
        self.assertEqual(self.read("d.svg"), "earlier")

    def test_no_external_code_runs(self):
        self.write(
            "shell.mo",
            """function run input String line; output Integer n; external "C" n = system(line); end run;
            connector C end C;
            model M parameter Integer n = run("touch ran"); C many[n + 1]; end M;""",
        )
        for command in ["list"], ["describe"], ["diagram"], ["diagram", "--view=component"]:
            self.minimo(*command, "shell.mo")
        self.assertFalse((self.folder / "ran").exists())
