"""The first choice of states, as `minimo show` tells it."""

from harness import CliTest

CONSTRAINED = """model M
  Real a(start = {}), b(start = {}), c(start = {}), d(start = {}), p, q;
equation
  d + a*d + d*b = 1;
  a*b + c + d*c = 2;
  der(a) = p + 1;
  der(b) = q;
  der(c) = p + 2*q;
  der(d) = p - q + 1;
end M;
"""


class FirstStates(CliTest):
    def states(self, *starts):
        self.write("m.mo", CONSTRAINED.format(*starts))
        output, _ = self.minimo("show", "--stage", "sorted", "m.mo")
        return output.splitlines()[0]

    def test_zeros_at_the_start_do_not_move_a_choice_that_is_regular_there(self):
        anywhere = self.states(1, 2, 3, 4)
        self.assertRegex(anywhere, r"^states \w, \w ")
        self.assertEqual(self.states(0, 0, 1, 1), anywhere)
