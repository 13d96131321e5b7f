"""Long runs, whose rows and steps compute only some of the variables."""

import math
import re

from harness import CliTest

# x = sin(200 t) takes thousands of steps, and there are 20,000 rows.
SWING = """model Swing
  Real x(start = 0, fixed = true), v(start = 200, fixed = true);
  %s
equation
  der(x) = v;
  der(v) = -200^2 * x;
  %s
end Swing;
"""
LONG = ("swing.mo", "--tstop", "10", "--interval", "5e-4", "--tolerance", "1e-10")


def time_in(messages):
    return float(re.search(r"at time ([\d.]+\d)", messages)[1])


class PartialRows(CliTest):
    def swing(self, declarations, equations=""):
        self.write("swing.mo", SWING % (declarations, equations))

    def assert_column(self, name, expected):
        rows = self.rows(*LONG, "--vars", name)[1:]
        self.assertGreaterEqual(len(rows), 20001)
        worst = max(abs(float(value) - expected(float(time))) for time, value in rows)
        self.assertLess(worst, 1e-5, name)

    def test_each_column_is_right_in_every_row(self):
        self.swing(
            "parameter Real k = 3; Real a, b, c[12], d, e, f, g(start = 1), h, fixed = k;",
            """a = -b; b = 2 * x + 1; c = {i * a for i in 1:12}; d = sum(c);
  e + f = d; e - f = v / 200; g^3 + g = (2 + x)^3 + 2 + x;
algorithm
  h := 0;
  for i in 1:3 loop h := h + c[i]; end for;""",
        )

        def a(t):
            return -2 * math.sin(200 * t) - 1

        self.assert_column("a", a)
        self.assert_column("c[7]", lambda t: 7 * a(t))
        self.assert_column("f", lambda t: (78 * a(t) - math.cos(200 * t)) / 2)
        self.assert_column("g", lambda t: 2 + math.sin(200 * t))
        self.assert_column("h", lambda t: 6 * a(t))
        self.assert_column("fixed", lambda t: 3)

    def test_an_element_of_a_loop_of_calls_is_right(self):
        self.swing(
            """function plus input Real a, b; output Real y = a;
  algorithm for k in 1:2 loop y := y + b; end for; end plus;
  Real c[12], d[12];""",
            """c[1] = x; for i in 2:12 loop c[i] = plus(c[i - 1], i * x); end for;
  for i in 1:12 loop d[i] = plus(i, c[13 - i]); end for;""",
        )
        self.assert_column("c[3]", lambda t: 11 * math.sin(200 * t))
        self.assert_column("d[9]", lambda t: 9 + 38 * math.sin(200 * t))

    def test_an_assert_on_another_variable_is_located(self):
        self.swing("Real y = 2 * time, z = -y;", 'assert(noEvent(z > -18.0003), "too far");')
        messages = self.minimo("simulate", *LONG, "--vars", "x", status=3)[1]
        self.assertAlmostEqual(time_in(messages), 9.00015, places=7)

    def test_a_brief_excess_of_an_alias_is_noticed(self):
        self.swing("Real y = exp(-((time - 9.01) / 0.004)^2), z(max = 0.5) = y;")
        messages = self.minimo("simulate", *LONG, "--vars", "x")[1]
        self.assertRegex(messages, r"'z' is .*, above its max of 0.5")
        self.assertAlmostEqual(time_in(messages), 9.01, delta=0.004)

    def test_a_columns_fault_is_located(self):
        self.swing("Real y = sqrt(9.00071 - time);", 'assert(x < 2, "too far");')
        messages = self.minimo("simulate", "swing.mo", "--tstop", "10", status=3)[1]
        self.assertAlmostEqual(time_in(messages), 9.00071, places=7)

    def test_the_fault_of_another_variable_is_noticed_soon(self):
        self.swing("Real y = sqrt(9.00071 - time);")
        messages = self.minimo("simulate", *LONG, "--vars", "x", status=3)[1]
        self.assertTrue(9.00071 - 1e-7 <= time_in(messages) <= 9.00071 + 10 / 500, messages)

    def test_equal_and_opposite_numbers_keep_their_signs(self):
        self.swing("Real a = -x, b = x, tiny = -2.2250738585072014e-308, same = -tiny;")
        for _, x, a, b, tiny, same in self.rows("swing.mo", "--vars", "x,a,b,tiny,same")[1:]:
            self.assertEqual((float(a), b), (-float(x), x))
            self.assertEqual((tiny, same), ("-2.2250738585072014e-308", "2.2250738585072014e-308"))
