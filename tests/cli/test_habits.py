"""Files as newcomers and other tools leave them: classes beside the model, errors in other classes,
versions of libraries, and tables."""

import struct

from harness import CliTest


class HabitTest(CliTest):
    def last(self, *arguments):
        return float(self.rows(*arguments)[-1][-1])

    def error(self, text):
        self.write("m.mo", text)
        return self.refusal("check", "m.mo", status=1)


class Neighbours(HabitTest):
    def setUp(self):
        super().setUp()
        self.write("work/rig.mo", "model Rig Servo s; Real y = s.y; end Rig;")

    def test_classes_functions_and_packages_are_found_in_files_of_any_name(self):
        self.write("work/my parts.mo", "model Servo Real y = twice(Data.k); end Servo;")
        self.write("work/util.mo", "function twice input Real x; output Real y = 2*x; end twice;")
        self.write("work/Data/package.mo", "package Data constant Real k = 21; end Data;")
        self.write("work/broken.mo", "not Modelica, though it mentions Servo")
        self.write("work/copy.mo", "within Lib; model Servo end Servo;")
        self.assertEqual(self.last("work/rig.mo"), 42)
        self.assertIn("Servo", self.minimo("diagram", "work/rig.mo")[0])

    def test_a_neighbour_hides_neither_a_built_in_nor_a_library(self):
        self.write("work/servo.mo", "model Servo Real y = abs(-3) + Std.Constants.g_n*0; end Servo;")
        self.write("work/abs.mo", "function abs input Real x; output Real y = 0; end abs;")
        self.write("work/std.mo", "package Std end Std;")
        self.assertEqual(self.last("work/rig.mo"), 3)

    def test_two_candidates_are_both_named(self):
        for name in "servo.mo", "servo - Copy.mo":
            self.write(f"work/{name}", "model Servo Real y = 1; end Servo;")
        messages = self.refusal("check", "work/rig.mo", status=1)
        self.assertIn("both 'work/servo - Copy.mo' and 'work/servo.mo'", messages)

    def test_a_syntax_error_in_the_needed_class_is_shown(self):
        self.write("work/servo.mo", "model Servo\n Real y = 1\nend Servo;")
        self.assertRegex(self.refusal("check", "work/rig.mo", status=1), "servo.mo:2:.*';'")


class SyntaxErrors(HabitTest):
    TEXT = """package P
      model Broken Real x; equation if x > 0 then x = 1; end Broken;
      function alsoBroken input Real x output Real y; end alsoBroken;
      model User Broken b; end User;
      model Heir extends Broken; end Heir;
      model Caller Real y = alsoBroken(time); end Caller;
      model Sound Real y = 2*time; end Sound;
    end P;"""

    def test_the_other_models_run_with_a_warning(self):
        self.write("p.mo", self.TEXT)
        self.assertEqual(self.last("p.mo", "Sound"), 2)
        self.assertRegex(self.minimo("check", "p.mo", "Sound")[1], "p.mo:2:.*warning: .*left out")

    def test_whatever_needs_the_class_fails(self):
        self.write("p.mo", self.TEXT)
        for words in "Broken", "User", "Heir", "Caller", "Sound --strict", "--syntax":
            messages = self.refusal("check", "p.mo", *words.split(), status=1)
            self.assertRegex(messages, "p.mo:2:.*error: this 'if' is never closed")
            self.assertNotIn("warning", messages)

    def test_the_other_classes_are_listed_and_shown(self):
        self.write("p.mo", self.TEXT)
        for command in ("list", "p.mo"), ("show", "p.mo", "Sound", "--stage", "ast"):
            output, messages = self.minimo(*command)
            self.assertIn("Sound", output)
            self.assertRegex(messages, "p.mo:2:.*warning: .*left out")
        for words in [], ["Broken"]:
            self.assertIn("never closed", self.refusal("show", "p.mo", *words, "--stage", "ast", status=1))

    def test_the_other_experiments_are_tested_but_the_command_fails(self):
        self.write("p.mo", self.TEXT.replace("end Sound", "annotation(experiment(StopTime = 1)); end Sound"))
        output, messages = self.minimo("test", "p.mo", status=1)
        self.assertIn("ok    P.Sound", output)
        self.assertRegex(messages, "p.mo:2:.*error: this 'if' is never closed")

    def test_the_prompt_loads_the_other_classes_and_saves_the_file_by_name(self):
        self.write("p.mo", self.TEXT)
        self.write("script", "load p.mo\nsimulate P.Sound\ny[end]\nsave kept.mo\n")
        output, messages = self.minimo("repl", "script")
        self.assertEqual(output.splitlines()[-1], "2")
        self.assertEqual(messages.count("left out"), 1)
        self.assertRegex(self.read("kept.mo"), 'load ".*p.mo"')

    def test_the_notation_of_textbooks_gets_its_hint(self):
        for text, hint in (
            ("Real h; equation dh/dt = -h;", r"write 'der\(h\)'"),
            ("Real h; equation d(h)/dt = -h;", r"is 'der\(x\)'"),
            ("Real h; equation d^2h/dt^2 = -h;", r"'v = der\(h\)'"),
            ("Real h; equation der(h) = -h; h(0) = 10;", r"'h\(start = ..., fixed = true\)'"),
            ("Real h(0) = 10; equation der(h) = -h;", r"'h\(start = ..., fixed = true\)'"),
            ("Real h; equation der(h) = -h(t);", "write just 'h'"),
        ):
            self.assertRegex(self.error(f"model M {text} end M;"), f"hint: .*{hint}")

    def test_a_file_in_place_of_a_command(self):
        self.assertIn("`minimo simulate ramp.mo`", self.refusal("ramp.mo"))
        self.assertIn("`minimo plot out.csv`", self.refusal("out.csv"))


class Versions(HabitTest):
    def library(self, folder, number, annotation):
        self.write(f"libs/{folder}/package.mo", f"""package Lib constant Real v = {number};
          model New parameter Real k = 1; Real y = k; end New; annotation({annotation}); end Lib;""")

    def run_with(self, version, body="Real v = Lib.v;"):
        uses = f'annotation(uses(Lib(version = "{version}")));' if version else ""
        self.write("m.mo", f"model M {body} {uses} end M;")
        return self.last("m.mo", "-L", "libs")

    def test_a_release_comes_after_its_pre_releases(self):
        versions = "1.10", "2.0.0-beta.2", "2.0.0-beta.10", "2.0.0-rc.1", "2.0.0", "2.0.1 Beta 1"
        for number, version in enumerate(versions):
            self.library(f"Lib {version}", number, f'version = "{version}"')
            self.assertEqual(self.run_with(None), number)
        self.assertEqual(self.run_with("2.0"), 4)
        self.assertEqual(self.run_with("2.0.0-beta.2"), 1)

    def test_the_version_that_fits_best_is_taken(self):
        self.library("Lib 3", 3, 'version = "3"')
        self.library("Lib 2", 2, 'version = "2", conversion(from(version = "1.0", change = {'
                                 'convertClass("Lib.Old", "Lib.New")}))')
        self.assertEqual(self.run_with("1.0"), 2)
        self.library("Lib 1.2", 1.2, 'version = "1.2", conversion(noneFromVersion = "1.1", '
                                     'noneFromVersion = "1.0")')
        self.assertEqual(self.run_with("1.0"), 1.2)
        self.library("Lib", 1, 'version = "1.0"')
        self.assertEqual(self.run_with("1.0"), 1)

    def test_rules_may_be_inline_or_in_a_script_with_a_relative_path(self):
        rules = ('convertClass("Lib.Old", "Lib.New")', 'convertElement("Lib.Old", "gone", "")',
                 'convertModifiers("Lib.Old", {"k"}, {"k=2*%k%"})')
        self.write("libs/Lib/Resources/convert.mos", ";\n".join(rules))
        listed = ", ".join(rules)
        for form in f"change = {{{listed}}}", f"change({listed})", 'script = "Resources/convert.mos"':
            self.library("Lib", 2, f'version = "2", conversion(from(version = "1", {form}))')
            self.assertEqual(self.run_with("1", "Lib.Old a(k = 3, gone = 1);"), 6)


class Tables(HabitTest):
    def integral(self, table, **how):
        self.write("m.mo", "model M input Real u; Real x(fixed = true); equation der(x) = u; end M;")
        self.write("u.csv", table)
        return self.minimo("simulate", "m.mo", "--input", "u.csv", "--tstop", "60", "--vars", "x", **how)

    def test_tables_of_loggers_give_the_same_result(self):
        for table in (
            "phase,t,u\nwarm up,0,0\nhold,60,2\n",
            "phase t u\nwarm 0 0\nhold 60 2\n",
            "t u spare\n0 0 NA\n60 2 NA\n",
            "date;clock [hh:mm:ss];u\n01.03.2024;00:00:00;0\n01.03.2024;00:01:00;2\n",
            "Date,Time,u\n3/1/24,0:00:00,0\n3/1/24,0:01:00,2\n",
        ):
            with self.subTest(table):
                self.assertAlmostEqual(float(self.integral(table)[0].split(",")[-1]), 60, delta=1e-2)

    def test_a_time_that_could_be_misread_is_refused(self):
        for table, message in (
            ("date,time,u\n2024-03-01,00:00:00,0\n2024-03-02,00:01:00,2\n", "the date changes"),
            ("t,v,u\nzero,0,0\n60,1,2\n", "'t' has a number here"),
            ("day,v,u\n2024-03-01,0,0\n2024-03-02,1,2\n", "'2024-03-01' in the column 'day'"),
        ):
            self.assertIn(message, self.integral(table, status=2)[1])

    def test_a_result_that_was_exported_as_plotted(self):
        def matrix(name, kind, code, rows):
            cells = [row[column] for column in range(len(rows[0])) for row in rows]
            header = struct.pack("<5i", kind, len(rows), len(rows[0]), 0, len(name) + 1)
            return header + name + b"\0" + struct.pack(f"<{len(cells)}{code}", *cells)

        (self.folder / "plotted.mat").write_bytes(
            matrix(b"Aclass", 51, "B", [b"Atrajectory", b"1.0".ljust(11), b" " * 11])
            + matrix(b"names", 51, "B", [b"Time  ", b"ball.h", b"v     "])
            + matrix(b"data", 10, "f", [[0, 10, 0], [1, 5, -10]])
        )
        self.write("same.csv", "time,ball.h,v\n0,10,0\n1,5,-10\n")
        self.write("other.csv", "time,ball.h,v\n0,10,0\n1,5,-9\n")
        self.minimo("compare", "plotted.mat", "same.csv")
        self.assertRegex("".join(self.minimo("compare", "plotted.mat", "other.csv", status=1)), r"\bv\b")
