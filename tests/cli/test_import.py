"""minimo import."""

from harness import ROOT, CliTest

DOOR = ROOT / "examples/door.puml"

DECORATED = """A page of notes.
@startuml Door
!theme plain
' a comment
/' and one
   of two lines '/
skinparam state
{
  BackgroundColor<<Warning>> Olive
}
skinparam shadowing false
<style>
stateDiagram { FontName Serif }
</style>
left to right direction
state Shut #pink;line:red
[*] -right-> Shut
Shut -[#red,dashed]-> Ajar:push
Shut <-up- Ajar : pull
Shut -[hidden]-> Ajar
legend right
  Shut --> Nowhere
end legend
@enduml
More notes.
"""


class ImportTest(CliTest):
    def skeleton(self, lines):
        """Its lines, once it is known to translate."""
        self.write("door.puml", lines)
        text, self.messages = self.minimo("import", "door.puml")
        self.write("door.mo", text)
        self.minimo("check", "door.mo")
        return [line.strip() for line in text.splitlines()]

    def assert_has(self, lines, *expected):
        skeleton = self.skeleton(lines)
        self.assertEqual([line for line in skeleton if line in expected], list(expected), skeleton)

    def test_the_skeleton_runs_as_the_chart_says(self):
        self.minimo("import", str(DOOR), "-o", "door.mo")
        self.write("door.mo", self.read("door.mo").replace("button = false", "button = time > 1"))
        rows = self.rows("door.mo", "--tstop=20", "--interval=0.5", "--vars=Chart.Closed.active")
        away = [float(time) for time, closed in rows[1:] if closed == "0"]
        self.assertAlmostEqual(min(away), 1, places=6)
        self.assertAlmostEqual(max(away), 1 + 4 + 10 + 4, places=6)

    def test_looks_make_no_difference(self):
        plain = self.skeleton("[*] --> Shut\nShut --> Ajar : push\nAjar --> Shut : pull")
        self.assertIn("transition Ajar -> Shut event pull end transition;", plain)
        self.assertEqual(self.skeleton(DECORATED), plain)

    def test_the_way_of_saving_makes_no_difference(self):
        text = DOOR.read_text(encoding="utf-8")
        clean = self.skeleton(text)
        for saved in "\ufeff" + text.replace("\n", "\r\n"), text.replace("\n", " \r"):
            self.assertEqual(self.skeleton(saved), clean)
        self.assertEqual(self.skeleton(text.replace(" ", "\u00a0")), clean)
        (self.folder / "wide.puml").write_text(text, encoding="utf-16")
        self.assertIn("save it as UTF-8", self.refusal("import", "wide.puml", status=1))

    def test_labels(self):
        self.assert_has(
            "[*] --> A\n"
            "A --> B : [else]\n"
            "A --> B : coin in, key [n != 3 && !jammed] / n++; ring(1, 2)\n"
            "B --> A : when (T > 9 || T < 1) [the door is shut]\n"
            "B --> [*] : after 250 ms\n",
            'event Boolean coin_in(start = false) "coin in";',
            "Integer n(start = 0);",
            "Boolean jammed(start = false);",
            "Real T(start = 0);",
            "State Final(isFinal = true);",
            "transition A -> B event coin_in guard n <> 3 and not jammed action",
            "// to do: ring(1, 2)",
            "transition A -> B event key guard n <> 3 and not jammed action",
            "// to do: ring(1, 2)",
            "transition B -> A guard (T > 9 or T < 1) and the_door_is_shut end transition;",
            "transition B -> Final guard timeInState() >= 0.25 end transition;",
            "transition A -> B end transition;",
        )

    def test_nesting_regions_and_history(self):
        self.assert_has(
            "[*] --> On\n"
            "state On {\n[*] --> Low\nLow -> High : up\n--\n[*] --> Cold\n}\n"
            "High --> Off : cut\n"
            "Off --> On[H] : back\n"
            "Off : entry / lamp = false\n",
            "state OnState extends State(isConcurrent = true);",
            "state Region1State extends State(hasHistory = true);",
            "State Low(isInitial = true);",
            "state Region2State extends State(hasHistory = true);",
            "State Cold(isInitial = true);",
            "lamp := false;",
            "OnState On(isInitial = true);",
            "transition On.Region1.High -> Off event cut end transition;",
            "transition Off -> On event back end transition;",
        )

    def test_names_aliases_and_notes(self):
        self.assert_has(
            'state "Wide \\n<open>" as W\nstate S as "Shut"\n[*] --> W\n'
            "W --> end : in\nend --> Prüfen\nPrüfen --> 待机 : 2nd try\n待机 : exit / n = 1\n"
            'note left of W : say "*/"\nnote right of S\n  two\n  lines\nend note\n'
            'note "adrift" as N\nN .. W\n',
            "// adrift",
            '// say "*/"',
            'State W(isInitial = true) "Wide <open>";',
            "// lines",
            'State S "Shut";',
            'State end_ "end";',
            '''State 'Prüfen' "Prüfen";''',
            ''''待机State' '待机' "待机";''',
            "transition W -> end_ event in_ end transition;",
            "transition 'Prüfen' -> '待机' event '2nd_try' end transition;",
        )

    def test_what_is_assumed_gets_a_warning(self):
        self.assertIn("State A(isInitial = true);", self.skeleton("A --> B : go"))
        self.assertIn("'A' is taken to be initial", self.messages)
        self.skeleton("[*] --> A\nstate B {\n[*] --> C\n}\nA --> B : go\nA --> B[H] : resume")
        self.assertIn("door.puml:5:1: warning: 'B' has a history", self.messages)

    def test_each_mistake_is_named(self):
        for lines, status, expected in [
            ("[*] --> A\nA => B", 1, "wrong.puml:2:1: error: this is no line of a state diagram"),
            ("state Two words", 1, "no line of a state diagram"),
            ("A <--> B", 1, "must point one way"),
            ("state A {\nB --> C", 1, "wrong.puml:1:1: error: this state is never closed"),
            ("A --> B\n}", 1, "no state is open"),
            ("A --> B\nnote left of A\nwords", 1, "never closed"),
            ("A --> [H]", 1, "history needs a state around it"),
            ("".join(f"state S{i} {{\n" for i in range(200)) + "}\n" * 200, 1, "100 states deep"),
            ("", 1, "no state"),
            ("state F <<fork>>", 4, "forks and joins"),
            ("!define X A", 4, "preprocessor"),
        ]:
            with self.subTest(lines):
                self.write("wrong.puml", lines)
                self.assertIn(expected, self.refusal("import", "wrong.puml", status=status))
        self.assertIn("cannot read", self.refusal("import", "absent.puml"))

    def test_it_overwrites_nothing(self):
        before = self.read("ramp.mo")
        self.assertIn("exists", self.refusal("import", str(DOOR), "-o", "ramp.mo"))
        self.assertEqual(self.read("ramp.mo"), before)
