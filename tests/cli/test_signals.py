"""What SIGINT, SIGTERM and SIGHUP leave behind."""

import os
import signal

from harness import RAMP, ROOT, TIMEOUT_SECONDS, CliTest, table
from matfile import read_matrices

SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)

# It says so once it has passed time 1000, and soon after does what it is given.
HERALD = """model Herald
  impure function spin
    input Real x;
  algorithm
    while x > 0 loop
    end while;
  end spin;
  impure function doze
  external "C" pause();
  end doze;
  parameter Real last = 1e9;
  Real x = 2*time;
algorithm
  when time >= 1000.5 then
    Services.print("here", "");
    {}
  end when;
  when time >= last then
    terminate("");
  end when;
end Herald;
"""

RUN = ("herald.mo", "--tstop=1e9", "--interval=1", "-L", ROOT / "tests/libraries/services")


class Signals(CliTest):
    def interrupt(self, process, number):
        process.send_signal(number)
        self.assertEqual(process.wait(TIMEOUT_SECONDS), 130)

    def assert_run_is_kept(self, action, number, name):
        self.write("herald.mo", HERALD.replace("{}", action))
        process = self.start("simulate", *RUN, "--no-event-rows", "-o", name, "--events=e.csv")
        self.assertEqual(process.stderr.readline(), "here\n")
        self.interrupt(process, number)
        if name.endswith(".mat"):
            rows = read_matrices(self.folder / name)["data_2"]
        else:
            self.assertTrue(self.read(name).endswith("\n"))
            rows = [[float(cell) for cell in row] for row in table(self.read(name))[1:]]
        self.assertGreater(len(rows), 1000)
        self.assertEqual([row[0] for row in rows[:-1]], list(range(len(rows) - 1)))
        self.assertTrue(all(x == 2 * time for time, x in rows))
        self.assertEqual({len(row) for row in table(self.read("e.csv"))}, {4})

    def test_a_run_keeps_its_rows(self):
        for number in SIGNALS:
            for name in ("out.csv", "out.mat"):
                self.assert_run_is_kept("", number, name)

    def test_also_within_a_long_call(self):
        for name in ("out.csv", "out.mat"):
            self.assert_run_is_kept("spin(x);", signal.SIGTERM, name)

    def test_also_within_c_code_that_never_returns(self):
        self.assert_run_is_kept("doze(); doze(); doze();", signal.SIGTERM, "out.mat")

    def test_a_pipe_gets_whole_rows(self):
        process = self.start("simulate", "ramp.mo", "--tstop", "1e9", "--interval", "1")
        header = process.stdout.readline()
        process.send_signal(signal.SIGINT)
        text = header + process.stdout.read(1 << 26)
        self.assertEqual(process.wait(TIMEOUT_SECONDS), 130)
        self.assertTrue(text.endswith(",2\n"))

    def test_a_translation_leaves_the_earlier_result(self):
        self.write("out.csv", "earlier")
        os.mkfifo(self.folder / "slow.mo")
        for number in SIGNALS:
            process = self.start("simulate", "slow.mo", "-o", "out.csv")
            with open(self.folder / "slow.mo", "w") as source:  # which waits for minimo to read
                source.write(RAMP)
                source.flush()
                self.interrupt(process, number)
        self.assertEqual(self.read("out.csv"), "earlier")

    def test_a_sweep_keeps_its_finished_runs(self):
        self.write("herald.mo", HERALD.replace("{}", "spin(time);"))
        process = self.start("sweep", *RUN, "--vary=last={1,1e9}", "--report=final(x)", "--jobs=2")
        lines = [process.stdout.readline() for _ in range(2)]
        self.interrupt(process, signal.SIGINT)
        self.assertEqual(lines, ["run,last,final(x),status\n", "1,1,2,ok\n"])
        self.assertEqual(process.stdout.read(), "")
