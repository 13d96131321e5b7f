"""A run that would take days says what holds it back, while it is still running."""

import os

from harness import CliTest


class Crawls(CliTest):
    def warning(self, body):
        self.write("m.mo", f"model M\n{body}\nend M;")
        process = self.start("simulate", "m.mo", "--no-event-rows", "-o", "out.csv")
        line = process.stderr.readline()
        self.assertIn("warning: the run crawls at time", line)
        self.assertIsNone(process.poll())
        process.kill()
        return line

    def test_a_fast_state_is_named(self):
        states = "Real slow(start = 1, fixed = true), x(start = 0, fixed = true);"
        line = self.warning(f"{states} equation der(slow) = -slow; der(x) = 1e10*cos(1e10*time);")
        self.assertIn("'x' changes fastest", line)

    def test_the_quickest_sampler_is_shown(self):
        count = "when sample(0, {0}) then {1} = pre({1}) + 1; end when;\n"
        body = "Integer a, b; equation\n" + count.format(0.1, "a") + count.format(2e-10, "b")
        self.assertRegex(self.warning(body), r"^m\.mo:4:.*steps of 2e-10.*time events")

    def test_the_busiest_relation_is_named(self):
        line = self.warning(
            "Real x(start = 0, fixed = true); Boolean late = x > 2;"
            "equation der(x) = 2e9; when x > 1 then reinit(x, 0); end when;"
        )
        self.assertIn("'x > 1' keeps making events", line)

    def test_a_step_that_was_asked_for_is_no_crawl(self):
        stop = 'when time > 5e-5 then terminate(""); end when;'
        self.write("m.mo", f"model M Real x(start = 0, fixed = true); equation der(x) = 1; {stop} end M;")
        self.assertNotIn("crawls", self.minimo("simulate", "m.mo", "--solver=euler", "--step=1e-10")[1])


COUNTED = """model M
  function count
    input Real x;
    output Real y;
  external "C" y = count(x) annotation(Include = "
    #include <stdio.h>
    double count(double x) { fputs(\\"!\\", stderr); return x; }");
  end count;
  Boolean below = count(1e-30*(2 + 1e15*((1 + time)*(1 - time) + time^2 - 1))) < 0;
end M;
"""


class Noise(CliTest):
    def test_a_gap_of_rounding_errors_is_not_followed_ever_closer(self):
        self.write("m.mo", COUNTED)
        cache = {**os.environ, "XDG_CACHE_HOME": str(self.folder)}
        looks = self.minimo("simulate", "m.mo", env=cache)[1].count("!")
        self.assertTrue(500 < looks < 5000, looks)  # a few for each row
