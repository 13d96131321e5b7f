"""`minimo test`, and the experiments in `minimo list`."""

import os
import signal
from xml.etree import ElementTree

from harness import TIMEOUT_SECONDS, CliTest, table

RUN = "annotation(experiment(StopTime = 1));"

SHOP = f"""package Shop
  model Part input Real u; end Part;
  partial model Template Real x; {RUN} end Template;
  package Examples
    model Decay parameter Real k = 1; Real x(start = 1, fixed = true), y = 2*x; equation der(x) = -k*x; {RUN} end Decay;
    model Faster = Decay(k = 2) {RUN}
    package Deep model Empty {RUN} end Empty; end Deep;
  end Examples;
  package Alias = Examples;
end Shop;
"""
PASSING = ["Shop.Examples.Decay", "Shop.Examples.Faster", "Shop.Examples.Deep.Empty"]

ENDLESS = "Real x(start = 1, fixed = true), v; equation der(x) = v; der(v) = -1e18*x;"


def package(**models):
    return "package P " + "".join(f"model {name} {body} {RUN} end {name};" for name, body in models.items()) + " end P;"


def calling(code):
    return f"""function f input Real t; output Real y; external "C" annotation(Include =
      "#include <stdlib.h>\\n#include <signal.h>\\ndouble f(double t) {{ if (t > 0.5) {code}; return t; }}"); end f;
      Real y = f(time);"""


class TestingTest(CliTest):
    def setUp(self):
        super().setUp()
        self.write("libraries/Shop.mo", SHOP)
        self.temporary = self.folder / "tmp"
        self.temporary.mkdir()
        self.environment = {**os.environ, "TMPDIR": str(self.temporary)}

    def outcomes(self, *arguments, status=0):
        """Returns the whole output, and its lines without the messages."""
        output, _ = self.minimo("test", *arguments, status=status, env=self.environment)
        self.assertEqual(list(self.temporary.iterdir()), [])
        return output, [line for line in output.splitlines() if not line.startswith(" ")]


class Choosing(TestingTest):
    def test_a_package_by_its_file_or_its_name(self):
        expected = [f"ok    {name}" for name in PASSING] + ["3 passed, 0 failed"]
        for arguments in (
            ["libraries/Shop.mo"], ["Shop", "-L", "libraries", "--jobs", "1"], ["Shop", "Examples", "-L", "libraries"],
        ):
            self.assertEqual(self.outcomes(*arguments)[1], expected)

    def test_a_part_of_a_package(self):
        for arguments, name in (
            (["Examples.Faster"], PASSING[1]),
            (["--only", "*.Deep"], PASSING[2]),
            (["--only", "Shop.Examples", "--skip", "*.Faster,*.Empty"], PASSING[0]),
        ):
            self.assertEqual(self.outcomes("libraries/Shop.mo", *arguments)[1][:-1], [f"ok    {name}"])

    def test_a_file_that_cannot_be_read_fails_but_does_not_stop_the_others(self):
        self.write("P/package.mo", "package P end P;")
        self.write("P/Bad.mo", "within P; model Bad Real x = ; end Bad;")
        self.write("P/Good.mo", f"within P; model Good Real x = time; {RUN} end Good;")
        output, messages = self.minimo("test", "P", status=1)
        self.assertIn("ok    P.Good", output)
        self.assertIn("Bad.mo:1:", messages)
        self.assertEqual(self.outcomes("P/Good.mo")[1][0], "ok    P.Good")

    def test_each_mistake_is_named(self):
        for line, expected in {
            "ramp.mo": "has no experiment",
            "libraries/Shop.mo --only Nothing": "leave none of the 3",
            "libraries/Shop.mo --record a --compare b": "exclude each other",
            "libraries/Shop.mo --compare absent": "no folder 'absent'",
            "libraries/Shop.mo --relative 0.1": "add --compare",
            "libraries/Shop.mo --record ramp.mo": "cannot make the folder",
            "libraries/Shop.mo --junit libraries/Shop.mo": "Modelica source",
        }.items():
            with self.subTest(line):
                self.assertIn(expected, self.refusal("test", *line.split()))

    def test_list_marks_experiments_at_any_depth(self):
        rows = [line.split() for line in self.minimo("list", "libraries/Shop.mo", "--recursive")[0].splitlines()[1:]]
        self.assertEqual([row[0] for row in rows if row[-1] == "experiment"], PASSING)
        self.assertEqual(rows[-1], ["Shop.Alias", "package"])
        self.assertRegex(self.minimo("list", "libraries/Shop.mo", "Examples")[0], r"Decay +model +experiment\n")

    def test_an_inherited_annotation_makes_an_experiment(self):
        self.write("P.mo", """package P
          partial model Base annotation(experiment(StopTime = 2)); end Base;
          model Heir extends Base; end Heir;
          model Short = Heir;
          model Orphan extends Missing; end Orphan;
        end P;""")
        self.assertEqual(self.minimo("test", "P.mo")[0], "ok    P.Heir\nok    P.Short\n2 passed, 0 failed\n")
        self.assertEqual(self.minimo("list", "P.mo")[0].count("experiment"), 2)

    def test_a_package_that_inherits_its_parent_is_listed_once(self):
        self.write("P.mo", "package P package Q extends P; end Q; end P;")
        process = self.start("list", "P.mo", "--recursive")
        self.assertLess(len(process.communicate(timeout=TIMEOUT_SECONDS)[0].splitlines()), 5)


class Failing(TestingTest):
    def test_each_failure_has_its_cause_and_the_rest_go_on(self):
        self.write("P.mo", package(
            Slow=ENDLESS, Wrong="Real x = y;", Asserts='equation assert(time < 0.5, "a < b & \\"c\\"");', Good=""))
        output, lines = self.outcomes("P.mo", "--time-limit", "3", "--junit", "r.xml", status=1)
        causes = ["takes too long", "does not translate", "fails to run"]
        self.assertEqual(lines, [
            f"FAIL  P.Slow {causes[0]}", f"FAIL  P.Wrong {causes[1]}", f"FAIL  P.Asserts {causes[2]}",
            "ok    P.Good", "1 passed, 3 failed"])
        self.assertIn("      P.mo:1:", output)
        suite = ElementTree.parse(self.folder / "r.xml").find("testsuite")
        self.assertEqual([suite.get(key) for key in ("name", "tests", "failures")], ["P.mo", "4", "3"])
        self.assertEqual([failure.get("message") for failure in suite.iter("failure")], causes)
        self.assertIn('a < b & "c"', suite[2][0].text)
        self.assertEqual((suite[3].get("classname"), suite[3].get("name"), len(suite[3])), ("P", "Good", 0))

    def test_c_code_that_ends_the_process_fails_only_its_experiment(self):
        self.write("P.mo", package(Killed=calling("raise(SIGKILL)"), Exits=calling("_Exit(0)"), Good=""))
        self.environment["XDG_CACHE_HOME"] = str(self.folder / "cache")
        output, lines = self.outcomes("P.mo", status=1)
        if "needs what minimo does not support" in output:
            self.skipTest("external code")
        self.assertEqual(lines[:3], ["FAIL  P.Killed crashes", "FAIL  P.Exits crashes", "ok    P.Good"])

    def test_an_interruption_keeps_the_outcomes_so_far(self):
        self.write("P.mo", package(Good="", Slow=ENDLESS))
        process = self.start("test", "P.mo", "--junit", "r.xml", env=self.environment)
        self.assertEqual(process.stdout.readline(), "ok    P.Good\n")
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.stdout.read(), "1 passed, 0 failed, 1 not run\n")
        self.assertEqual(process.wait(TIMEOUT_SECONDS), 130)
        self.assertEqual(ElementTree.parse(self.folder / "r.xml").find("testsuite").get("skipped"), "1")
        self.assertEqual(list(self.temporary.iterdir()), [])

    def test_a_model_reads_the_current_folder_and_writes_to_its_own(self):
        uses_files = """impure function lines input String name; output Integer n;
            external "C" n = ModelicaInternal_countLines(name); end lines;
          impure function print input String text, name; external "C" ModelicaInternal_print(text, name); end print;
          algorithm when time > 0.5 then
            print("one", "own.txt");
            assert(lines("own.txt") == 1 and lines("given.txt") == 2 and lines("../FOLDER/given.txt") == 2,
              "wrong files");
          end when;""".replace("FOLDER", self.folder.name)
        self.write("given.txt", "a\nb\n")
        self.write("P.mo", package(A=uses_files, B=uses_files))
        self.outcomes("P.mo", "--jobs", "1")
        self.assertFalse((self.folder / "own.txt").exists())
        self.assertEqual(self.read("given.txt"), "a\nb\n")


class References(TestingTest):
    def test_recorded_results_agree_until_the_model_changes(self):
        self.outcomes("libraries/Shop.mo", "--record", "kept/references")
        self.assertEqual(sorted(os.listdir(self.folder / "kept/references")), sorted(f"{n}.csv" for n in PASSING))
        rows = table(self.read("kept/references/Shop.Examples.Faster.csv"))
        self.assertEqual(rows[0], ["time", "x"])
        self.assertAlmostEqual(float(rows[-1][1]), 0.1353353, places=4)
        comparing = ("libraries/Shop.mo", "--compare", "kept/references")
        self.outcomes(*comparing, "--solver", "ida", "--interval", "0.03")
        self.write("libraries/Shop.mo", SHOP.replace("k = 2", "k = 2.1"))
        output, lines = self.outcomes(*comparing, status=1)
        self.assertEqual(lines[1], "FAIL  Shop.Examples.Faster differs from its reference")
        self.assertIn("x first differs at time", output)
        self.outcomes(*comparing, "--relative", "0.1")

    def test_the_reference_chooses_the_columns(self):
        self.write("P.mo", package(A="Real x = time, y = 1;", B="Real x = time;", C="Real x = time;", D="Real x = time;"))
        self.write("r/P.A.csv", "Time,x\n0,0\n1,1\n")
        self.write("r/P.B.csv", "time,x,gone\n0,0,0\n1,1,0\n")
        self.minimo("simulate", "P.mo", "P.C", "-o", "r/P.C.mat")
        output, lines = self.outcomes("P.mo", "--compare", "r", status=1)
        self.assertEqual(
            lines[:4], ["ok    P.A", "FAIL  P.B differs from its reference", "ok    P.C", "FAIL  P.D has no reference"])
        self.assertIn("has the column 'gone'", output)

    def test_a_failure_leaves_the_earlier_reference(self):
        self.write("P.mo", package(A='Real x = time; equation assert(x < 0.5, "late");'))
        self.write("r/P.A.csv", "earlier")
        self.outcomes("P.mo", "--record", "r", status=1)
        self.assertEqual(self.read("r/P.A.csv"), "earlier")

    def test_a_quoted_name_stays_in_the_folder(self):
        self.write("P.mo", package(**{"'../a<b'": "Real x = time;"}))
        self.outcomes("P.mo", "--record", "r", "--junit", "r.xml")
        self.assertEqual(os.listdir(self.folder / "r"), ["P.%27..%2Fa%3Cb%27.csv"])
        self.assertEqual(next(ElementTree.parse(self.folder / "r.xml").iter("testcase")).get("name"), "'../a<b'")
        self.outcomes("P.mo", "--compare", "r")
