"""`minimo diagram --view schematic`. The expected places follow from chapter 18 of the specification.
In the SVG a unit is one of the diagram, and y points down."""

import base64
import re
import struct
import zlib
from xml.etree import ElementTree

from capped import CappedTest
from harness import ROOT, CliTest, needs

GRAPHICS = ROOT / "tests/libraries/graphics"


def parse(text):
    root = ElementTree.fromstring(text)
    for element in root.iter():
        element.tag = element.tag.split("}")[1]
    return root


def points(path):
    numbers = [float(each) for each in re.findall(r"-?[\d.]+", path.get("d"))]
    return [(x, -y) for x, y in zip(numbers[::2], numbers[1::2])]


def texts(group):
    return [each.text for each in group.iter("text")]


def diagram(*primitives):
    return f"model M annotation(Diagram(graphics = {{{', '.join(primitives)}}})); end M;"


class SchematicTest(CliTest):
    def draw(self, source, *arguments):
        output, self.messages = self.minimo("diagram", source, "--view", "schematic", *arguments)
        return parse(output)

    def draw_text(self, text, *arguments):
        return self.draw(self.write("m.mo", text), *arguments)


class Placements(SchematicTest):
    def setUp(self):
        super().setUp()
        self.svg = self.draw(GRAPHICS / "Placed.mo")

    def component(self, name):
        return self.svg.find(f".//g[@class='component'][@data-name='{name}']")

    def line(self, group, grey):
        path = group.find(f".//path[@stroke='#0{grey}0{grey}0{grey}']")
        return None if path is None else points(path)

    def test_an_icon_is_scaled_turned_and_mirrored(self):
        self.assertEqual(self.line(self.component("plain"), 2), [(-60, 20), (-50, 20)])
        self.assertEqual(self.line(self.component("turned"), 2), [(0, 20), (0, 30)])
        self.assertEqual(self.line(self.component("mirrored"), 2), [(60, 20), (50, 20)])

    def test_an_inherited_layer_lies_below_and_may_be_mapped_to_a_region(self):
        strokes = [path.get("stroke") for path in self.component("plain").findall("path")]
        self.assertEqual(strokes, ["#010101", "#020202"])
        self.assertEqual(self.line(self.component("halved"), 2), [(5, -40), (10, -40)])

    def test_texts_show_names_and_parameters_in_their_display_unit(self):
        self.assertEqual(texts(self.component("turned")), ["turned", "T=0 °C, 5%"])
        self.assertEqual(texts(self.component("mirrored")), ["mirrored[2]", "T=26.85 °C, 5%"])
        changed = self.draw(GRAPHICS / "Placed.mo", "--set", "plain.T=373.15")
        self.assertIn("T=100 °C, 5%", texts(changed))

    def test_what_is_conditional_is_drawn_only_if_it_is_present(self):
        ports = [each.get("data-name") for each in self.svg.findall(".//g[@class='connector']")]
        self.assertEqual([name for name in ports if name.endswith(".n")], ["turned.n"])
        self.assertIsNone(self.line(self.component("plain"), 3))
        self.assertEqual(self.line(self.component("turned"), 3), [(0, 20), (-10, 20)])
        self.assertIsNone(self.component("absent"))
        self.assertIsNone(self.line(self.svg, 5))

    def test_a_connection_has_its_line_or_else_a_route_between_its_ports(self):
        self.assertEqual(self.line(self.svg, 4), [(-70, 20), (-70, 0), (0, 0), (0, 10)])
        route = points(self.svg.find(".//g[@data-name='turned.n'][@data-to='halved.p']/path"))
        self.assertEqual({route[0], route[-1]}, {(0, 30), (0, -40)})
        self.assertTrue(all(a[0] == b[0] or a[1] == b[1] for a, b in zip(route, route[1:])))


class Primitives(SchematicTest):
    def test_no_two_patterns_look_the_same(self):
        fills = ("None Solid Horizontal Vertical Cross Forward Backward CrossDiag HorizontalCylinder "
                 "VerticalCylinder Sphere")
        choices = [f"fillPattern = FillPattern.{name}" for name in fills.split()]
        choices += [f"pattern = LinePattern.{name}" for name in "None Dash Dot DashDot DashDotDot".split()]
        choices += [f"borderPattern = BorderPattern.{name}" for name in ("Raised", "Sunken", "Engraved")]
        drawn = {
            ElementTree.tostring(self.draw_text(diagram(
                f"Rectangle(extent = {{{{0, 0}}, {{20, 20}}}}, fillColor = {{255, 0, 0}}, {choice})")))
            for choice in choices}
        self.assertEqual(len(drawn), len(choices))

    def test_a_primitive_turns_about_its_origin(self):
        svg = self.draw_text(diagram("Polygon(origin = {10, 20}, rotation = 90, points = [0, 0; 4, 0; 0, 2])"))
        self.assertEqual(points(svg.find("path")), [(10, 20), (10, 24), (8, 20)])

    def test_an_arc_runs_anticlockwise(self):
        svg = self.draw_text(diagram("Ellipse(extent = [-20, -10; 20, 10], startAngle = 0, endAngle = 90)"))
        corners = points(svg.find("path"))
        self.assertEqual([corners[0], corners[1], corners[-1]], [(0, 0), (20, 0), (0, 10)])

    def test_a_wrong_one_gets_a_warning_and_the_others_are_drawn(self):
        for wrong, warning in (
            ("Lime(points = [0, 0; 1, 1])", "'Lime' is no graphical primitive"),
            ("Line(points = {1, 2})", "'points' must be a list of points"),
            ("Line(points = [0, 0; 1e300, 1])", "this reaches too far"),
            ('Bitmap(extent = [0, 0; 9, 9], fileName = "m.mo2")', "cannot be read"),
            ('Bitmap(extent = [0, 0; 9, 9], fileName = "ramp.mo")', "this is no PNG"),
        ):
            svg = self.draw_text(diagram(wrong, "Line(points = [0, 0; 5, 5])"))
            self.assertRegex(self.messages, rf"m\.mo:1:\d+: warning: .*{warning}")
            self.assertEqual([points(path) for path in svg.iter("path")], [[(0, 0), (5, 5)]])
            self.assertIsNone(svg.find("image"))

    def test_text_stays_text(self):
        svg = self.draw_text(diagram('Text(extent = [0, 0; 90, 9], textString = "<a>&", fontName = "\\"/>")'))
        self.assertEqual(texts(svg), ["<a>&"])

    def test_a_bitmap_is_embedded(self):
        image = self.draw(GRAPHICS / "Primitives.mo").find("image")
        self.assertTrue(base64.b64decode(image.get("href").split(",")[1]).startswith(b"\x89PNG"))
        self.assertEqual(self.messages, "")

    @needs("cairo")
    def test_png_and_pdf(self):
        self.write("m.mo", diagram(
            "Rectangle(extent = [0, 0; 40, 20], fillColor = {255, 0, 0}, fillPattern = FillPattern.Solid)"))
        for name in ("m.png", "m.pdf"):
            self.minimo("diagram", "m.mo", "--view", "schematic", "-o", name)
        self.assertTrue((self.folder / "m.pdf").read_bytes().startswith(b"%PDF"))
        png = (self.folder / "m.png").read_bytes()
        width, height = struct.unpack(">2I", png[16:24])
        self.assertAlmostEqual(width / height, 48 / 28, 1)  # with a margin of 4 on each side
        rows = zlib.decompressobj().decompress(png[png.index(b"IDAT") + 4:])
        self.assertGreater(len(set(rows)), 2)


@needs("graphviz")
class Layout(SchematicTest):
    def test_components_without_placements_do_not_overlap_and_all_are_wired(self):
        svg = self.draw(ROOT / "examples/rectifier.mo")
        boxes = [[float(box.get(key)) for key in ("x", "y", "width", "height")]
                 for box in svg.findall(".//rect[@class='bounds']")]
        self.assertEqual(len(boxes), 9)
        for i, (x, y, width, height) in enumerate(boxes):
            for u, v, wide, high in boxes[:i]:
                self.assertTrue(x + width <= u or u + wide <= x or y + height <= v or v + high <= y)
        wires = svg.findall(".//g[@class='connection']")
        ends = {wire.get(end) for wire in wires for end in ("data-name", "data-to")}
        self.assertEqual(ends, {port.get("data-name") for port in svg.findall(".//g[@class='connector']")})

    def test_a_component_is_drawn_from_inside(self):
        self.write("m.mo", "model M model A Std.Blocks.PID pid; end A; A a[2]; end M;")
        svg = self.draw("m.mo", "--component", "a[2]")
        self.assertEqual([each.get("data-name") for each in svg.findall("g[@class='component']")], ["a[2].pid"])
        message = self.refusal("diagram", "m.mo", "--view", "schematic", "--component", "b")
        self.assertIn("no component 'b'", message)


class Limits(CappedTest):
    def refuses(self, words, text):
        _, messages = self.minimo("diagram", self.write("m.mo", text), "--view", "schematic", status=1)
        self.assertRegex(messages, rf"m\.mo:\d+:\d+: error: .*{words}")

    def test_numbers(self):
        self.refuses("more than 2000000 numbers", diagram("Line(points = fill(1, 1000000000, 2))"))
        self.refuses("more than 2000000 numbers", diagram(*["Line(points = fill(1, 50000, 2))"] * 999))

    def test_bitmaps(self):
        (self.folder / "a.gif").write_bytes(b"GIF8" + bytes(2**20))
        self.refuses("more than 100 megabytes", diagram(*['Bitmap(fileName = "a.gif")'] * 100))

    @needs("graphviz")
    def test_a_long_search_for_a_route_reaches_a_port_that_it_has_passed_over(self):
        self.write("m.mo", """model Rectifier
          import Std.Electrical.*;
          SineVoltage source(V = 12, f = 50);
          Resistor winding(R = 1);
          Diode d1(Vknee = 0.7), d2(Vknee = 0.7), d3(Vknee = 0.7), d4(Vknee = 0.7);
          Capacitor capacitor(C = 1e-3);
          Resistor load(R = 0.5);
          ExternalObject ground;
        equation
          connect(source.p, winding.p);
          connect(winding.n, d1.p);
          connect(winding.n, d3.n); connect(ground.p, winding.d1);
          connect(source.n, d2.p);
          connect(source.n, d4.n);
          connect(d1.n, capacitor.p);
          connect(d2.n, capacitor.p);
          connect(d3.p, capacitor.n);
          connect(d4.p, capacitor.n);
          connect(capacitor.p, load.p);
          connect(capacitor.n, load.n);
        end Rectifier;""")
        svg = parse(self.minimo("diagram", "m.mo", "--view", "schematic")[0])
        self.assertEqual(len(svg.findall(".//g[@class='connection']")), 12)

    def test_routes(self):
        self.refuses("more than 20000000 steps", """model M
          Std.Electrical.Resistor a annotation(Placement(transformation(origin = {0, 0})));
          Std.Electrical.Resistor b annotation(Placement(transformation(origin = {3e7, 3e7})));
        equation
          connect(a.p, b.n);
        end M;""")
