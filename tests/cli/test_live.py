"""The live view and the progress line, through a pseudo-terminal."""

import re
import signal

from harness import ROOT, CliTest, table
from terminal import Terminal

STEERED = str(ROOT / "tests/libraries/Steered.mo")
LEAVE = "\033[?25h\033[?1049l"


class Live(CliTest):
    def live(self, *options, source=STEERED):
        files = ("-o", "r.csv", "--events", "e.csv", "--vars", "x", "--interval", "0.01")
        terminal = Terminal(self, "simulate", source, "--live", "--tstop", "500", *files, *options)
        terminal.expect("quit")
        return terminal

    def assert_restored(self, terminal, status):
        ended, shown = terminal.finish()
        self.assertEqual(ended, status, shown[-500:])
        self.assertEqual(terminal.settings(), terminal.first_settings)
        self.assertIn(LEAVE, shown)
        return shown.rpartition(LEAVE)[2]

    def log(self, kind):
        return [(float(row[0]), *row[2:]) for row in table(self.read("e.csv")) if row[1] == kind]

    def last_row(self):
        return map(float, table(self.read("r.csv"))[-1])

    def test_a_key_steers_the_model_while_it_is_held(self):
        terminal = self.live()
        terminal.type("b")
        terminal.expect("[b]")
        terminal.expect(" b  steer")
        terminal.expect("time")
        terminal.type("q")
        self.assert_restored(terminal, 0)
        (pressed, *down), (released, *up) = self.log("key")
        self.assertEqual((down, up), (["b", "down"], ["b", "up"]))
        self.assertGreater(released, pressed)
        time, x = self.last_row()
        self.assertAlmostEqual(x, 2 * (time - (min(time, released) - pressed)), places=5)

    def test_the_rocket_leans_ten_degrees_while_a_key_repeats(self):
        rocket = str(ROOT / "examples/rocket.mo")
        terminal = self.live("--vars", "heading", "--speed", "4", source=rocket)
        for key, heading in (("1", rb"heading 1(89|90)"), ("2", rb"heading 1(69|70)")):
            seen = len(terminal.shown)
            terminal.read_until(
                lambda: terminal.type(key) or re.search(heading, terminal.shown[seen:]))
        terminal.type("q")
        self.assert_restored(terminal, 0)
        pressed = [key for _, key, change in self.log("key") if change == "down"]
        self.assertEqual((pressed[0], pressed[-1]), ("1", "2"))
        headings = [float(row[2]) for row in table(self.read("r.csv"))[1:]]
        self.assertAlmostEqual(headings[-1], 170, delta=3)
        self.assertGreater(max(headings), 188)

    def test_a_parameter_is_tuned_during_a_pause(self):
        terminal = self.live("--tune", "alarm,rate")
        terminal.type(" \t+++\033[B")
        terminal.expect("[rate = 1.2]")
        terminal.type(" ")
        for _ in range(3):
            terminal.expect("speed 1")
        terminal.type("q")
        self.assert_restored(terminal, 0)
        changes = self.log("set")
        paused = changes[0][0]
        self.assertEqual(changes, [(paused, "rate", v) for v in ("1.1", "1.2", "1.3", "1.2")])
        time, x = self.last_row()
        self.assertGreater(time, paused)
        self.assertAlmostEqual(x, 2 * paused + 2.4 * (time - paused), places=5)

    def test_the_terminal_is_restored_at_ctrl_c_even_in_a_pause(self):
        terminal = self.live()
        terminal.type(" ")
        terminal.expect("PAUSED")
        terminal.type("\x03")
        self.assert_restored(terminal, 130)
        self.assertEqual(table(self.read("r.csv"))[:2], [["time", "x"], ["0", "0"]])

    def test_the_terminal_is_restored_at_other_signals(self):
        for number, status in ((signal.SIGTERM, 130), (signal.SIGHUP, 130), (signal.SIGUSR1, None)):
            terminal = self.live()
            terminal.process.send_signal(number)
            self.assert_restored(terminal, status or -number)

    def test_a_failure_is_reported_after_the_view_has_closed(self):
        self.write("f.mo", 'model F Real x = time; equation assert(x < 0.2, "too far"); end F;')
        self.assertIn("too far", self.assert_restored(self.live(source="f.mo"), 3))

    def test_what_cannot_be_tuned_is_refused_before_the_result_is_touched(self):
        self.write("r.csv", "earlier")
        terminal = Terminal(self, "simulate", STEERED, "--live", "--tune", "size", "-o", "r.csv")
        status, shown = terminal.finish()
        self.assertEqual(status, 2)
        self.assertIn("'size' cannot change during a run", shown)
        self.assertEqual(self.read("r.csv"), "earlier")

    def test_it_needs_a_terminal(self):
        self.assertIn("needs a terminal", self.refusal("simulate", "ramp.mo", "--live"))
        self.assertIn("add --live", self.refusal("simulate", "ramp.mo", "--tune", "slope"))


class Progress(CliTest):
    def test_a_long_run_shows_a_line_and_clears_it(self):
        endless = ("--solver", "euler", "--step", "1e-9", "-o", "r.csv")
        terminal = Terminal(self, "simulate", "ramp.mo", *endless)
        terminal.expect("% [")
        terminal.type("\x03")
        status, shown = terminal.finish()
        self.assertEqual(status, 130)
        self.assertIn("\r\033[K", shown.rpartition("% [")[2])
