"""What is only long is no error, and gets the right value under a cap on memory and processor time."""

from capped import CappedTest, each, function
from harness import table

N = 100_000
SUM = each("{i} * x", N, " + ")
TOTAL = N * (N + 1) / 2
TELESCOPE = each("(x + {i}) / (x + {before})", N // 2, " * ")  # is (x + N/2) / x
BRANCHES = 20_000


class Long(CappedTest):
    def assert_gives(self, expected, body, classes=""):
        """That is y at time 1, when x is 1."""
        path = self.model("Real x = time * time + 1 - time; " + body, classes)
        rows = self.rows(path, "--interval", "1", "--vars", "y")
        self.assertAlmostEqual(float(rows[-1][1]) / expected, 1, delta=1e-9)

    def test_a_sum(self):
        self.assert_gives(TOTAL, f"Real y = {SUM};")

    def test_a_product(self):
        self.assert_gives(1 + N / 2, f"Real y = {TELESCOPE};")

    def test_a_product_whose_groups_begin_with_divisions(self):
        self.assert_gives(2.0**-999, f"Real y = x{' / (2 * x)' * 999};")

    def test_and_and_or(self):
        every, some = each("x < {i}.5", N, " and "), each("x > {i}.5", N, " or ")
        self.assert_gives(2, f"Real y = noEvent(if {some} then 1 elseif {every} then 2 else 3);")

    def test_a_string(self):
        text = each('"a"', N, " + ")
        self.assert_gives(2, f'Real y = if {text} == "{"a" * N}" then 2 else 3;')

    def test_the_first_branch_that_holds_is_taken(self):
        condition = "12335 + 10 * x < {i}.5 then "
        expression = each(condition + "{i}", BRANCHES, " elseif ")
        equations = each(condition + "y = {i};", BRANCHES, " elseif ")
        statements = equations.replace("=", ":=")
        self.assert_gives(12345, f"Real y = if {expression} else 0;")
        self.assert_gives(12345, f"Real y; equation if {equations} else y = 0; end if;")
        self.assert_gives(12345, "Real y = f(x);", function(f"y := 0; if {statements} end if;"))

    def test_the_else_of_many_branches(self):
        statements = each("x > {i}.5 then y := {i};", 1000, " elseif ")
        self.assert_gives(7, f"Real y; algorithm if {statements} else y := 7; end if;")

    def test_an_array_literal(self):
        self.assert_gives(TOTAL, f"parameter Real a[:] = {{{each('{i}', N, ',')}}}; Real y = sum(a) * x;")

    def test_equations(self):
        equations = each("Real x{i} = x{before} + 1;", N)
        self.assert_gives(N + 1, f"Real x0 = x; {equations} Real y = x{N};")

    def test_the_conditions_of_a_when(self):
        body = f"Real y(start = 1); equation when {{time > 0.25 + i / 2 for i in 1:{N}}} then y = 2; end when;"
        self.assert_gives(2, body)

    def test_a_function(self):
        self.assert_gives(TOTAL, "Real y = f(x);", function(f"y := {SUM};"))

    def test_the_prompt(self):
        output, _ = self.minimo("eval", "f(1)", self.model("", function(f"y := {TELESCOPE};")))
        self.assertAlmostEqual(float(output), 1 + N / 2, delta=1e-4)

    def test_every_way_to_look_at_a_model(self):
        path = self.model(f"parameter Real x = 1; Real y = time * {TELESCOPE};")
        last = f"x + {N // 2}"
        for stage in ("ast", "flat", "sorted"):
            self.assertIn(last, self.minimo("show", path, "--stage", stage)[0])
        self.assertGreater(self.minimo("show", path, "--stage", "code")[0].count("\n"), N)
        self.assertIn("Real", self.minimo("describe", path)[0])
        self.assertIn("y : Real", self.minimo("diagram", path)[0])

    def test_the_threads_of_a_sweep(self):
        """Each translates a model of its own, whose deepest expression is differentiated."""
        deep = "sin(" * 990 + "x" + ")" * 990
        path = self.model(f"parameter Integer n = 1; Real x, z[n] = fill(x, n); equation {deep} + x = 0;")
        output, _ = self.minimo("sweep", path, "--vary", "n=1:4", "--report", "final(x)", "--jobs", "4")
        self.assertEqual([row[2:] for row in table(output)[1:]], [["0", "ok"]] * 4)


class Nested(CappedTest):
    """Written out, each of these would take gigabytes."""

    def test_short_arrays(self):
        path = self.model(f"Real y = sum(fill(time, {each('8', 8, ',')}));")
        self.assertEqual(float(self.rows(path, "--interval", "1")[-1][1]), 8**8)

    def test_short_reductions(self):
        term = f"abs(time + {each('i{i} * {i}.5', 8, ' + ')})"
        path = self.model(f"Real y = {'sum(' * 8}{term}{each(' for i{i} in 1:8)', 8)};")
        mean = 1 + 4.5 * sum(i + 0.5 for i in range(1, 9))
        self.assertEqual(float(self.rows(path, "--interval", "1")[-1][1]), 8**8 * mean)

    def test_functions_that_each_call_the_one_before_twice(self):
        calls = "y := f{before}(x) * f{before}(x + {i}.5); annotation(Inline = true);"
        classes = function("y := sin(x);", name="f0") + each(function(calls, name="f{i}"), 60)
        output, _ = self.minimo("check", self.model("Real y = f60(time);", classes))
        self.assertIn("1 equation", output)
