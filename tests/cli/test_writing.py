"""Files that cannot be written, and files that must not be."""

import os
import resource

from sample_commands import FIT, PRINTERS, SIMULATE, SWEEP, TANK, WRITERS, SampleCommandTest
from harness import ROOT, TIMEOUT_SECONDS

ENDLESS = "simulate ramp.mo --tstop 1e9 --interval 1"


def allow_ten_bytes():
    resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))


class Failures(SampleCommandTest):
    def test_a_full_disk_is_named(self):
        for words, name in WRITERS:
            with self.subTest(words):
                (self.folder / name).symlink_to("/dev/full")
                messages = self.command(f"{words} {name}", status=2)[1]
                self.assertIn(f"cannot write '{name}': No space left", messages)
            (self.folder / name).unlink()

    def test_so_is_one_behind_standard_output(self):
        with open("/dev/full", "w") as full:
            for words in [*PRINTERS, ENDLESS]:
                with self.subTest(words):
                    messages = self.command(words, stdout=full, status=2)[1]
                    self.assertEqual(messages.count("standard output: No space left"), 1, messages)

    def test_a_limit_on_the_size_of_files_is_named(self):
        for words, name in [*WRITERS, (f"{ENDLESS} -o", "out.csv"), ("import door.puml -o", "d.mo")]:
            with self.subTest(words):
                messages = self.command(f"{words} {name}", preexec_fn=allow_ten_bytes, status=2)[1]
                self.assertIn(f"cannot write '{name}': File too large", messages)
        self.command("import door.puml -o d.mo")  # no stump of the source stands in its way

    def test_a_session_that_cannot_be_saved_leaves_the_earlier_one(self):
        self.write("script", "a := 1\nsave work.mo\n")
        self.command("repl")
        self.write("script", "a := 2\nsave work.mo\nsave absent/work.mo\n")
        before = self.contents()
        messages = self.command("repl", preexec_fn=allow_ten_bytes, status=1)[1]
        self.assertRegex(messages, "(?s)'work.mo': File too large.*'absent/work.mo': No such file")
        self.assertEqual(self.contents(), before)

    def test_a_library_that_does_not_fit_is_not_installed_in_part(self):
        home = {**os.environ, "XDG_DATA_HOME": str(self.folder / "data")}
        messages = self.command("install tank.mo", env=home, preexec_fn=allow_ten_bytes, status=2)[1]
        self.assertIn("File too large", messages)
        self.assertEqual(os.listdir(self.folder / "data/minimo/libraries"), [])

    def test_a_path_that_cannot_be_written_is_named(self):
        for words, name in [*WRITERS, ("import door.puml -o", "d.mo")]:
            with self.subTest(words):
                messages = self.command(f"{words} tank.mo/{name}", status=2)[1]
                self.assertIn(f"cannot write 'tank.mo/{name}': Not a directory", messages)

    def test_a_closed_pipe_ends_every_command_quietly(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        for words in [*PRINTERS, "sweep ramp.mo --vary slope=1:1e8"]:
            with self.subTest(words):
                self.assertNotRegex(self.command(words, stdout=writer)[1], "error|pipe")

    def test_a_reader_that_leaves_ends_the_run(self):
        process = self.start(*ENDLESS.split())
        process.stdout.readline()
        process.stdout.close()
        self.assertEqual(process.wait(TIMEOUT_SECONDS), 0)
        self.assertEqual(process.stderr.read(), "")


class Losses(SampleCommandTest):
    def assert_refused(self, words, message, status=2):
        with self.subTest(words):
            before = self.contents()
            self.assertIn(message, self.command(words, status=status)[1])
            self.assertEqual(self.contents(), before)

    def assert_links_refused(self, words, name, target, message):
        for link in (os.symlink, os.link):
            link(self.folder / target, self.folder / name)
            self.assert_refused(f"{words} {name}", message)
            (self.folder / name).unlink()

    def test_a_wrong_model_leaves_earlier_results(self):
        self.write("tank.mo", TANK.replace("end Tank", "end"))
        for words, name in WRITERS:
            if "tank.mo" in words:
                self.write(name, "earlier")
                self.assert_refused(f"{words} {name}", "tank.mo:8", status=1)

    def test_a_refused_command_makes_no_empty_file(self):
        self.assert_refused(f"{SIMULATE} --events new.csv -o absent/out.csv", "No such file")

    def test_source_is_never_overwritten(self):
        self.write("lib/Base.mo", TANK.replace("Tank", "Base"))
        self.write("tank.mo", "model Tank extends Base; end Tank;")
        for words, name in WRITERS:
            words = words.replace("tank.mo", "tank.mo -L lib")
            self.assert_refused(f"{words} ramp.mo", "ramp.mo")
            if "tank.mo" in words:
                self.assert_links_refused(words, name, "lib/Base.mo", "over Modelica source")
        self.assert_refused("import door.puml -o tank.mo", "exists")

    def test_nor_is_source_under_another_name(self):
        self.write("model", TANK)
        self.assert_refused("simulate model -o ./model", "over its input")

    def test_nor_is_a_table_that_the_command_reads(self):
        for words, table in [(SIMULATE, "u.csv"), (SWEEP, "cases.csv"), (FIT, "x.csv")]:
            self.assert_refused(f"{words} -o ./{table}", "over its input")
            self.assert_links_refused(f"{words} --plot", "out.svg", table, "over its input")
        self.assert_links_refused("plot u.csv x.csv --plot", "out.png", "x.csv", "over its input")

    def test_nor_is_a_file_that_the_model_reads(self):
        reader = 'model M parameter Real k = 1; Real n = k*Services.countLines("{}"); end M;'
        self.write("m.mo", reader.format("u.csv"))
        self.write("Lib/package.mo", "package Lib " + reader.format("modelica://Lib/t.csv") + "end Lib;")
        self.write("Lib/t.csv", "kept")
        services = f"-L {ROOT}/tests/libraries/services"
        for words in (
            "simulate m.mo -o ./u.csv",
            "simulate m.mo --events u.csv",
            "sweep m.mo --vary k=1:2 -o u.csv",
            "simulate Lib Lib.M -o Lib/t.csv",
        ):
            self.assert_refused(f"{words} {services}", "the model itself uses")

    def test_two_results_never_share_a_file(self):
        self.assert_refused(f"{SIMULATE} -o new.csv --events ./new.csv", "would both go")
        self.assert_refused(f"{SIMULATE} --events -", "would both go")
        self.write("out.csv", "earlier")
        for words in (f"{SIMULATE} -o", f"{SIMULATE} --events", f"{SWEEP} -o"):
            self.assert_links_refused(f"{words} out.csv --plot", "o.svg", "out.csv", "would both go")
        self.command(f"{SIMULATE} -o /dev/null --events /dev/null")
