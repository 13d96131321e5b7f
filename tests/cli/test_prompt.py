"""The prompt and `simulate --watch`, on a pseudo-terminal."""

import os
import signal

from harness import RAMP, CliTest, needs
from terminal import Terminal

PROMPT = "minimo> "


@needs("libedit")
class Prompt(CliTest):
    def open(self, *arguments):
        self.terminal = Terminal(self, *arguments, HOME=str(self.folder))
        self.await_editor(0, PROMPT)

    def await_editor(self, seen, prompt):
        """Keys that come before the editor has taken the terminal would be echoed twice."""
        terminal = self.terminal
        terminal.read_until(
            lambda: b"\n" in terminal.shown[seen:]
            and prompt.encode() in terminal.shown.rpartition(b"\n")[2]
            and terminal.settings() != terminal.first_settings
        )

    def answer(self, keys, prompt=PROMPT):
        """Returns what is shown between the typed line and the next prompt."""
        seen = len(self.terminal.shown)
        self.terminal.type(keys)
        self.await_editor(seen, prompt)
        return "\n".join(self.terminal.shown[seen:].decode().split("\r\n")[1:-1])

    def test_plain_minimo_is_a_prompt(self):
        self.open()
        self.assertEqual(self.answer("[1, 20; 300, 4]\r"), "{{  1,  20},\n {300,   4}}")
        self.assertEqual(self.answer("1:50\r"), "{1, 2, 3, ..., 48, 49, 50}  // Integer[50]")
        self.assertEqual(self.answer("{1, 2}/3\r"), "{0.33333333, 0.66666667}")
        self.assertIn("'y' is not declared", self.answer("y\r"))
        self.terminal.type("\x04")
        self.assertEqual(self.terminal.finish()[0], 0)
        self.assertEqual(self.terminal.settings(), self.terminal.first_settings)

    def test_editing_and_history(self):
        self.open("repl")
        self.assertEqual(self.answer("2*3\x01" + "1\r"), "36")
        self.assertEqual(self.answer("\x1b[A + 1\r"), "37")
        self.terminal.type("quit\r")
        self.terminal.finish()
        self.open("repl")
        self.assertEqual(self.answer("\x1b[A\x1b[A\r"), "37")

    def test_completion(self):
        self.write("Lib.mo", "package Lib constant Real gravity = 9, gas = 8; end Lib;")
        self.open("repl", "-L", ".")
        self.answer("velocity := 16\r")
        self.assertEqual(self.answer("sqr\t(velo\t) + Lib.gr\t\r"), "13")
        self.assertRegex(self.answer("Lib.g\t"), "gas +gravity")
        self.answer("\x15loa\t ra\t\r")
        self.assertIn("Ramp from time 0 to 2", self.answer("simu\t Ra\t(sl\t = 3) --tsto\t 2\r"))
        self.assertAlmostEqual(float(self.answer("val(x, 2)\r")), 6, delta=1e-6)

    def test_pasted_tabs_are_white_space(self):
        self.open("repl")
        self.terminal.type("function\tf\r\toutput\tReal\ty = 6*7;\t// so\rend f;\rf()\r")
        self.terminal.expect("\n42\r")

    def test_ctrl_c_loses_nothing(self):
        self.open("repl", "ramp.mo")
        self.answer("x := 5\r")
        self.answer("function f\r", "   ...> ")
        self.answer("\tinput Real\x03")
        self.terminal.type("1234*2; while true loop x := -x; end while\r")
        self.terminal.expect("2468")
        self.assertIn("interrupted", self.answer("\x03"))
        self.terminal.type("simulate --solver euler --step 2e-10\r")
        self.terminal.read_until(lambda: self.terminal.settings() == self.terminal.first_settings)
        self.terminal.expect("%")
        self.answer("\x03")
        self.terminal.type("sweep --vary slope=1:100000 --report max(x) --interval 1e-5\r")
        self.terminal.expect("slope,")
        self.terminal.type("\x03")
        self.terminal.expect("`sweep` was interrupted")
        self.await_editor(0, PROMPT)
        self.assertEqual(self.answer("x\r"), "5")


class Watch(CliTest):
    def rerun(self, terminal, save):
        seen = len(terminal.shown)
        save()
        terminal.read_until(lambda: b"Waiting" in terminal.shown[seen:])
        return terminal.shown[seen:].decode()

    def replace(self, name, text):
        os.rename(self.write("draft~", text), self.folder / name)

    def test_saves_of_all_kinds_and_errors(self):
        terminal = Terminal(self, "simulate", "ramp.mo", "--watch")
        self.assertRegex(self.rerun(terminal, lambda: None), r"x +0 +2 ")
        shown = self.rerun(terminal, lambda: self.write("ramp.mo", RAMP.replace("2", "3")))
        self.assertRegex(shown, r"(?s)\x1b\[2J.*x +0 +3 .*time \[s\]")
        shown = self.rerun(terminal, lambda: self.replace("ramp.mo", RAMP.replace("2", "oops")))
        self.assertIn("'oops' is not declared", shown)
        shown = self.rerun(terminal, lambda: self.replace("ramp.mo", RAMP.replace("2", "4")))
        self.assertRegex(shown, r"x +0 +4 ")
        terminal.type("\x03")
        self.assertEqual(terminal.finish()[0], 130)

    def test_a_library_that_starts_out_broken(self):
        self.write("Lib.mo", "package Lib constant Real k = ; end Lib;")
        self.write("ramp.mo", RAMP.replace("2", "Lib.k"))
        terminal = Terminal(self, "simulate", "ramp.mo", "-L", ".", "--watch", "-o", "out.csv")
        self.assertIn("Lib.mo:1:", self.rerun(terminal, lambda: None))
        mended = "package Lib constant Real k = 7; end Lib;"
        self.rerun(terminal, lambda: self.replace("Lib.mo", mended))
        self.assertAlmostEqual(float(self.read("out.csv").splitlines()[-1].split(",")[1]), 7)

    def test_the_table_of_inputs(self):
        self.write("ramp.mo", RAMP.replace("parameter Real slope = 2", "input Real slope"))
        self.write("in.csv", "time,slope\n0,1\n1,1\n")
        terminal = Terminal(self, "simulate", "ramp.mo", "--input", "in.csv", "--watch")
        self.rerun(terminal, lambda: None)
        shown = self.rerun(terminal, lambda: self.replace("in.csv", "time,slope\n0,5\n1,5\n"))
        self.assertRegex(shown, r"x +0 +5 ")

    def test_a_save_cuts_a_long_run_short(self):
        long = "annotation(experiment(StopTime = 1e6, Interval = 1e-3)); end"
        self.write("ramp.mo", RAMP.replace("end", long))
        terminal = Terminal(self, "simulate", "ramp.mo", "--watch")
        terminal.expect("%")
        self.replace("ramp.mo", RAMP)
        terminal.expect("Ramp from time 0 to 1 ")
        terminal.process.send_signal(signal.SIGTERM)
        self.assertEqual(terminal.finish()[0], 130)
