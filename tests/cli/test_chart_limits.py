"""Charts too large to be meant are refused, in bounded time."""

from harness import CliTest


class Limits(CliTest):
    def refusal_of(self, count, pattern):
        """A chart of classes K1, K2 and so on, each written in terms of the one before."""
        classes = "".join(pattern.format(i=i, before=i - 1) for i in range(1, count + 1))
        self.write(
            "m.mo",
            "model M statechart state C extends State; state K0 extends State; end K0;\n"
            f"{classes} K{count} top(isInitial = true); end C; end M;",
        )
        return self.refusal("check", "m.mo", status=1)

    def test_states_that_double_at_each_level(self):
        pattern = "state K{i} extends State(isConcurrent = true); K{before} a, b; end K{i};\n"
        self.assertIn("limit of 100000 states", self.refusal_of(60, pattern))

    def test_nesting(self):
        pattern = "state K{i} extends State; K{before} a(isInitial = true); end K{i};\n"
        self.assertIn("nested deeper than the limit", self.refusal_of(300, pattern))

    def test_inheritance(self):
        pattern = "state K{i} extends K{before}; end K{i};\n"
        self.assertIn("limit of 200 bases", self.refusal_of(300, pattern))
