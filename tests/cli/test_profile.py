"""--profile."""

import re

from harness import CliTest

SLOW = """model Slow
  function factorial
    input Real x;
    input Integer n;
    output Real y;
  algorithm
    y := if n <= 1 then x else n * factorial(x, n - 1);
  end factorial;
  Real calm(start = 1, fixed = true);
  Real fast(start = 0, fixed = true);
  Real root(start = 1);
  Boolean positive = cos(10 * time) > 0;
  discrete Real held(start = 0, fixed = true);
  Real scaled = factorial(calm, 1 + integer(held));
equation
  der(calm) = -0.01 * root;
  der(fast) = 200 * cos(200 * time);
  root + exp(root) = calm;
  when sample(0.05, 0.1) then
    held = 3;
  end when;
end Slow;
"""


class Profile(CliTest):
    def profile(self, *options):
        self.write("slow.mo", SLOW)
        return self.minimo("simulate", "slow.mo", "--profile", *options)

    def test_the_fastest_state_limits_the_steps_of_every_solver(self):
        for solver in ("auto", "bdf", "adams", "ida"):
            self.assertRegex(
                self.profile("--solver", solver)[1],
                r"limited them:\n +[5-9]\d\.\d % +\d+  fast  \(slow\.mo:10\)\n",
            )

    def test_fixed_steps_are_limited_by_no_state(self):
        self.assertNotIn("limited them", self.profile("--solver", "rk4")[1])

    def test_events_are_counted_by_their_cause(self):
        self.assertRegex(
            self.profile()[1],
            r"cause:\n.* 10  sample\(0\.05, 0\.1\)  \(slow\.mo:19\)\n"
            r".* 3  cos\(10 \* time\) > 0  \(slow\.mo:12\)\n",
        )

    def test_loops_and_functions_are_named_with_both_engines(self):
        for engine in ("auto", "vm"):
            messages = self.profile("--engine", engine)[1]
            self.assertRegex(messages, r"ms  derivatives\n")
            self.assertRegex(messages, r"ms  'root'  \(slow\.mo:18\)")
            self.assertRegex(messages, r"ms  Slow\.factorial  \(slow\.mo:2\)")

    def test_both_engines_count_the_same_calls(self):
        counts = [
            sorted(re.findall(r"(\d+) +[\d.]+ ms  (.*)", self.profile("--engine", engine)[1]))
            for engine in ("auto", "vm")
        ]
        self.assertGreater(len(counts[0]), 5)
        self.assertEqual(*counts)

    def test_the_result_is_the_same(self):
        self.assertEqual(self.profile()[0], self.minimo("simulate", "slow.mo")[0])
