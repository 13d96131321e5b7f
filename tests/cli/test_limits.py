"""What passes a limit is refused by name, under a cap on memory and processor time."""

import re

from capped import CappedTest, each, function
from harness import ROOT

ENDLESS = function("y := 0; while true loop y := y + 1; end while;")


class Table(CappedTest):
    def test_the_manual_lists_the_limits_of_the_header_in_order(self):
        header = (ROOT / "src/base/limit.h").read_text()
        defined = [float(n) for n in re.findall(r"LIMIT_\w+ (?:= )?(\d[\de]*)", header)]
        manual = (ROOT / "docs/cli.md").read_text().split("\n## Limits\n")[1].split("\n## ")[0]
        listed = [float(n.replace(",", "")) for n in re.findall(r"(?m)\| ([\d,]+) \|$", manual)]
        self.assertGreater(len(defined), 30)
        self.assertEqual(listed, defined)


class Refusals(CappedTest):
    def refuses(self, words, body, classes="", command="check", status=1):
        _, messages = self.minimo(command, self.model(body, classes), status=status)
        self.assertRegex(messages, rf"m\.mo:\d+:\d+: error: .*{words}")

    def fails(self, words, body, classes=""):
        self.refuses(words, body, classes, "simulate", 3)


class Depths(Refusals):
    def test_the_source(self):
        for body in (
            f"Real x = {'(' * 500_000}time{')' * 500_000};",
            f"Real x = {'{' * 500_000}time{'}' * 500_000};",
            "model A " * 50_000 + "end A;" * 50_000,
            f"Real x{'(a' * 50_000}{')' * 50_000};",
            f"equation {'if time > 1 then ' * 50_000}{'end if;' * 50_000}",
            f"Real x = sum(time for {each('i{i} in 1:1', 50_000, ',')});",
            f"equation for {each('i{i} in 1:1', 50_000, ',')} loop end for;",
            f"equation when {each('time > {i} then ', 2000, 'elsewhen ')} end when;",
        ):
            with self.subTest(body[:30]):
                self.refuses("nested more than 1000 levels", body)

    def test_chains_within_chains(self):
        product = "(" * 50 + "time" + (" * time" * 200 + ")") * 50
        self.refuses("nested more than 3000 deep", f"Real x = {product};")

    def test_a_chain_of_arrays(self):
        self.refuses("limit is 1000", f"Real x[1], y[1] = x{' .* x' * 2000};")

    def test_dimensions(self):
        ones = each("1", 300, ",")
        self.refuses("300 dimensions", f"Real x[{ones}];")
        self.refuses("dimensions, and the limit is 100", f"Real x = sum({'{' * 300}1{'}' * 300});")
        self.refuses("dimensions, and the limit is 100", f"Real x = sum(fill(time, {ones}));")

    def test_components(self):
        classes = "model K0 end K0;" + each("model K{i} K{before} k; end K{i};", 300)
        self.refuses("deeper than the limit of 200", "K300 k;", classes)

    def test_bases(self):
        for count, bases in ((300, "extends K{before};"), (60, "extends K{before};" * 2)):
            classes = "model K0 end K0;" + each("model K{i} " + bases + " end K{i};", count)
            self.refuses("200 deep and 5000 in all", f"K{count} k;", classes)

    def test_constants_that_each_need_the_next(self):
        for count, depth in ((5000, 0), (500, 900)):
            link = "constant Real c{i} = " + "sin(" * depth + "c{before}" + ")" * depth + ";"
            classes = f"package P constant Real c0 = 1; {each(link, count)} end P;"
            self.refuses("too long a chain", f"Real x = P.c{count};", classes)

    def test_recursion(self):
        runaway = function("y := f(x + 1) + 1;")
        self.refuses("more than 50000 deep", "Real z[integer(f(1))];", runaway)
        self.fails("more than 50000 deep", "Real z = f(time);", runaway)

    def test_plantuml(self):
        self.write("c.puml", "@startuml\n" + each("state S{i} {{\n", 200) + "}\n" * 200 + "@enduml\n")
        self.assertIn("more than 100 states deep", self.refusal("import", "c.puml", status=1))


class Sizes(Refusals):
    def test_arrays(self):
        self.refuses("limit for such an array is 50000000", "Real x[100000, 100000];")
        self.refuses("limit of 50000000 variables", "Real x[30000000], y[30000000];")
        self.refuses("limit is 2147483647", "Real x = sum(1:1e15);")
        self.refuses("limit is 2147483647", f"Real x = sum(fill(time, {each('8', 12, ',')}));")

    def test_arrays_of_components(self):
        classes = "model K end K; model L K k[10000]; end L;"
        self.refuses("limit is 1000000", "L l[10000];", classes)

    def test_components_that_double_at_each_level(self):
        classes = "record K0 Real x = 1; end K0;" + each("record K{i} K{before} a, b; end K{i};", 60)
        self.refuses("limit of 5000000 components", "K60 k;", classes)
        self.refuses("limit of 5000000 components", "K10 k[100000];", classes)
        classes += function("y := x;", "K60 k;")
        self.refuses("limit of 5000000 components", "Real y = f(time);", classes)

    def test_equations(self):
        loops = each("for i{i} in 1:8 loop ", 12) + "x = i1 + i12;" + "end for;" * 12
        self.refuses("more than the model has variables", f"Real x; equation {loops}")

    def test_copies_of_a_loop(self):
        loop = "for i in 1:20000000 loop when time > i then end when; end for;"
        self.refuses("limit is 10000000", f"equation {loop}")

    def test_an_array_made_during_the_run(self):
        classes = function("a := fill(x, size(a, 1)); a[1] := 2; y := sum(a);", "Real a[integer(1e9 + x)];")
        self.fails(r"not enough memory[\s\S]*limit is 2 GB", "Real z = f(time);", classes)

    def test_strings(self):
        words = "limit of 10000000 bytes"
        doubling = each("constant String s{i} = s{before} + s{before};", 60)
        self.refuses(words, f'constant String s0 = "ab"; {doubling}')
        for statements in (
            's := "ab"; for i in 1:60 loop s := s + s; end for;',
            "s := String(x, minimumLength = 2000000000);",
        ):
            classes = function(statements + "assert(x > 2, s); y := x;", "String s;")
            self.fails(words, "Real z = f(time);", classes)

    def test_a_source_file(self):
        with open(self.folder / "huge.mo", "wb") as hollow:
            hollow.truncate(2_000_000_000)
        self.assertIn("too large", self.refusal("check", "huge.mo"))

    def test_connectors_that_an_action_may_mean(self):
        chart = """statechart state C extends State; State s(isInitial = true);
          transition s -> s event e action connect(a[i], a[j]); end transition; end C;"""
        body = f"P a[400]; Integer i = 1 + integer(time), j = i + 1; event Boolean e; {chart}"
        self.refuses("limit is 100000", body, "connector P Real v; flow Real f; end P;")

    def test_an_array_at_the_prompt(self):
        self.assertIn("is 10000000", self.refusal("eval", "zeros(10000, 10000)", status=1))


class Work(Refusals):
    def test_an_endless_loop_in_translation_is_waited_for_once(self):
        self.refuses("does not seem to end", each("Real z{i}[integer(f({i}))];", 500), ENDLESS)

    def test_an_endless_loop_with_long_turns(self):
        statements = 'y := 0; s := ""; while true loop {} y := y + 1; end while;'
        for turn in ("a := b; b[1] := y; y := a[1];", 's := s + "a";', "y := sin(y);" * 5000):
            classes = function(statements.format(turn), "Real a[1000000], b[1000000] = ones(1000000); String s;")
            self.refuses("does not seem to end", "Real z[integer(f(1))];", classes)

    def test_an_endless_loop_in_the_run(self):
        self.fails("does not seem to end", "Real z = f(time);", ENDLESS)

    def test_an_event_that_never_settles(self):
        self.fails("never settles", "Integer n; equation n = pre(n) + 1;")

    def test_differentiation(self):
        body = f"Real y = sin(time); Real x = {'der(' * 100}y{')' * 100};"
        self.refuses("limit of 32", body)

    def test_ticks(self):
        for interval, words in (("1e-300", "too short"), ("1e-11", r"limit is 1e\+10")):
            when = f"when sample(0, {interval}) then n = pre(n) + 1; end when;"
            self.fails(words, f"Integer n; equation {when}")

    def test_the_rows_of_a_response(self):
        path = self.model("input Real u; output Real y; equation der(y) = u - y;")
        options = ("--response", "step", "--interval", "1e-8", "-o", "r.csv")
        self.assertIn("the limit is 10000000", self.minimo("linearize", path, *options, status=2)[1])

    def test_rows_steps_and_runs(self):
        for command, words in (
            ("simulate --interval 1e-300", "too small"),
            ("simulate --interval 1e-12", "1e+12 rows from time 0 to 1, and the limit is 1e+09"),
            ("simulate --solver rk4 --step 1e-12", "steps from time 0 to 1, and the limit is 1e+10"),
            ("simulate --max-step 1e-12", "steps from time 0 to 1, and the limit is 1e+10"),
            ("sweep --vary slope=1:1e12", "the limit is 1000000000"),
            ("sweep --vary slope=1:1e6 --vary x.start=1:1e6", "the limit is 1000000000"),
            ("sweep --vary slope=uniform(0,1) --samples 1e12", "the limit is 1000000000"),
        ):
            with self.subTest(command):
                name, *options = command.split()
                self.assertIn(words, self.refusal(name, "ramp.mo", *options))


class Charts(CappedTest):
    def refusal_of(self, count, pattern):
        """A chart of classes K1, K2 and so on, each written in terms of the one before."""
        states = f"state K0 extends State; end K0; {each(pattern, count)}"
        chart = f"statechart state C extends State; {states} K{count} top(isInitial = true); end C;"
        return self.refusal("check", self.model(chart), status=1)

    def test_states_that_double_at_each_level(self):
        pattern = "state K{i} extends State(isConcurrent = true); K{before} a, b; end K{i};\n"
        self.assertIn("limit of 100000 states", self.refusal_of(60, pattern))

    def test_nesting(self):
        pattern = "state K{i} extends State; K{before} a(isInitial = true); end K{i};\n"
        self.assertIn("nested deeper than the limit", self.refusal_of(300, pattern))

    def test_inheritance(self):
        pattern = "state K{i} extends K{before}; end K{i};\n"
        self.assertIn("limit of 200 bases", self.refusal_of(300, pattern))
