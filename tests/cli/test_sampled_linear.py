"""`minimo linearize` on sampled systems, against closed forms."""

import cmath
import json
import math

from harness import CliTest, table

T = 0.1
POLE = math.exp(-T)  # of the plant 1/(s + 1) behind a hold, which is (1 - POLE)/(z - POLE)

PLANT = """model M
  input Real r = 0;
  output Real x(start = 0, fixed = true);
  Real e, u(start = 0), integral(start = 0);
equation
  {}
end M;
"""
CLOCKED = PLANT.format("""der(x) = hold(u) - x;
  e = sample(r - x, Clock(1, 10));
  integral = previous(integral) + 3*interval()*e;
  u = 2*e + integral;""")
WHEN = PLANT.format("""der(x) = u - x;
  when sample(0, 0.1) then
    e = r - x;
    integral = pre(integral) + 0.3*e;
    u = 2*e + integral;
  end when;""")
INCREMENTAL = PLANT.format("""der(x) = hold(u) - x;
  e = sample(r, Clock(0.1)) - sample(x);
  integral = 0*e + previous(e);
  u = previous(u) + 2.3*e - 2*integral;""")
DISCRETIZED = PLANT.format("""der(x) = hold(u) - x;
  e = sample(r - x, Clock(Clock(1, 10), "ImplicitEuler"));
  der(integral) = 3*e;
  u = 2*e + integral;""")


def loop(z):
    return (2 + 0.3 * z / (z - 1)) * (1 - POLE) / (z - POLE)


def evaluate(transfer, z):
    def polynomial(coefficients):
        return sum(c * z**k for k, c in enumerate(reversed(coefficients)))

    return polynomial(transfer["numerator"]) / polynomial(transfer["denominator"])


class Sampled(CliTest):
    def model(self, text):
        return str(self.write("m.mo", text))

    def found(self, text, *arguments):
        return json.loads(self.minimo("linearize", self.model(text), "-o", "-", *arguments)[0])

    def test_the_closed_loop_in_each_notation(self):
        for text in CLOCKED, WHEN, INCREMENTAL, DISCRETIZED:
            found = self.found(text)
            self.assertAlmostEqual(found["period"], T)
            for z in 2, 0.3 + 0.4j:
                value = evaluate(found["transfer_functions"][0], z)
                self.assertAlmostEqual(value, loop(z) / (1 + loop(z)), msg=text)

    def test_only_what_is_remembered_is_a_state(self):
        for text in CLOCKED, WHEN:
            found = self.found(text)
            self.assertEqual(found["states"], ["x", "integral"])
            self.assertAlmostEqual(found["A"][0][0], POLE - 2.3 * (1 - POLE))
            self.assertAlmostEqual(found["A"][1][0], -0.3)

    def test_margins_are_the_same_at_each_cut(self):
        for text in CLOCKED, WHEN, INCREMENTAL:
            for cut in "e", "u":
                found = self.found(text, "--open", cut)
                (gain,), (phase,) = found["gain_margins"], found["phase_margins"]
                self.assertAlmostEqual(gain["frequency"], math.pi / T)
                self.assertAlmostEqual(gain["decibels"], -20 * math.log10(-loop(-1)))
                at_crossover = loop(cmath.exp(1j * phase["frequency"] * T))
                self.assertAlmostEqual(-at_crossover, cmath.rect(1, math.radians(phase["degrees"])))
                self.assertTrue(found["closed_loop_stable"])

    def test_a_gain_that_only_sampling_makes_unstable(self):
        text = CLOCKED.replace("2*e", "25*e")
        self.assertFalse(self.found(text, "--open", "u")["closed_loop_stable"])
        self.assertRegex(self.minimo("linearize", self.model(text))[0], r"(?s)period 0.1 s.*unstable.*z\^2")

    def test_a_cut_at_the_measurement_but_not_within_the_plant(self):
        text = PLANT.format("""der(x) = integral - x;
          der(integral) = 5*(hold(u) - integral);
          e = x;
          u = -sample(e, Clock(0.1));""")
        transfer = self.found(text, "--open", "e")["transfer_functions"][0]
        self.assertAlmostEqual(evaluate(transfer, 1), 1)
        self.assertAlmostEqual(transfer["poles"][1]["re"], math.exp(-5 * T))
        self.assertIn("cannot be opened", self.refusal("linearize", self.model(text), "--open", "integral"))

    def test_two_rates_make_one_step_of_the_slower(self):
        """The inner loop x' = 4 (e - x) shrinks e - x by 0.6 in each of its three ticks."""
        text = PLANT.format("""der(x) = hold(u);
          e = 0.5*sample(r - x, Clock(3, 10));
          integral = 0;
          u = 4*(superSample(e, 3) - sample(x));""")
        found = self.found(text)
        self.assertEqual(found["states"], ["x"])
        self.assertAlmostEqual(found["period"], 0.3)
        self.assertAlmostEqual(found["A"][0][0], 0.6**3 - 0.5 * (1 - 0.6**3))
        self.assertIn("cannot be opened", self.refusal("linearize", self.model(text), "--open", "u"))

    def test_a_delay_of_half_a_period(self):
        """x[k + 1] = x[k] + 0.05 u[k - 1] + 0.05 u[k], with u = -4 x."""
        text = PLANT.format("""der(x) = hold(u);
          e = -4*sample(x, Clock(1, 10));
          integral = 0;
          u = shiftSample(e, 1, 2);""")
        roots = [complex(root["re"], root["im"]) for root in self.found(text)["eigenvalues"]]
        self.assertEqual(len(roots), 2)
        for z in roots:
            self.assertAlmostEqual(z * z - 0.8 * z + 0.2, 0)

    def test_responses(self):
        model = self.model(CLOCKED)
        _, *rows = table(self.minimo("linearize", model, "--response", "step")[0])
        x = integral = 0.0
        for k, row in enumerate(rows):
            self.assertAlmostEqual(float(row[0]), k * T)
            self.assertAlmostEqual(float(row[1]), x)
            integral += 0.3 * (1 - x)
            x = POLE * x + (1 - POLE) * (2 * (1 - x) + integral)
        _, *rows = table(self.minimo("linearize", model, "--open", "u", "--response", "bode")[0])
        self.assertTrue(30 < float(rows[-1][0]) < math.pi / T)
        for frequency, decibels, degrees in ([float(cell) for cell in row] for row in rows):
            value = loop(cmath.exp(1j * frequency * T))
            self.assertAlmostEqual(decibels, 20 * math.log10(abs(value)), places=5)
            self.assertAlmostEqual(degrees, math.degrees(cmath.phase(value)), places=5)

    def test_a_sampler_that_only_watches_leaves_the_model_continuous(self):
        found = self.found(WHEN.replace("der(x) = u - x", "der(x) = r - x"))
        self.assertNotIn("period", found)
        self.assertEqual(found["A"], [[-1]])

    def test_what_has_no_discrete_model_is_named(self):
        by_events = self.model(CLOCKED.replace("Clock(1, 10)", "Clock(x > 1)"))
        self.assertIn("periodic clock", self.minimo("linearize", by_events)[1])
        later = self.model(WHEN.replace("sample(0,", "sample(5,"))
        self.assertIn("not begun", self.minimo("linearize", later)[1])
        jumping = self.model(WHEN.replace("e = r - x;", "e = r - x; reinit(x, 0);"))
        self.assertIn("reinit", self.refusal("linearize", jumping, status=4))


GATED = """model M
  input Real r = 0;
  output Real x(start = 0, fixed = true);
  Real u(start = 0), integral(start = 0);
  {} n(start = {});
equation
  der(x) = u - x;
  when sample(0, {}) then
    n = {};
    integral = if {acts} then pre(integral) + 0.3*(r - x) else pre(integral);
    u = if {acts} then 2*(r - x) + integral else pre(u);
  end when;
end M;
"""
GATED_CLOCK = PLANT.format("""der(x) = hold(u) - x;
  e = sample(r - x, Clock(1, 40));
  n = mod(previous(n) + 1, 4);
  integral = previous(integral) + (if n == 2 then 0.3*e else 0);
  u = if n == 2 then 2*e + integral else previous(u);""").replace("Real e,", "Integer n(start = 0); Real e,")


class Counters(CliTest):
    def found(self, text, *arguments):
        return json.loads(self.minimo("linearize", str(self.write("m.mo", text)), "-o", "-", *arguments)[0])

    def test_a_controller_that_acts_at_every_nth_tick(self):
        for text in (
            GATED.format("Integer", 0, "0.1/3", "if pre(n) == 2 then 0 else pre(n) + 1", acts="n == 0"),
            GATED.format("Integer", 0, "0.1/7", "pre(n) + 1", acts="mod(n, 7) == 5"),
            GATED.format("Boolean", "false", "0.05", "not pre(n)", acts="n"),
            GATED.format("Boolean", "true", "0.05", "not pre(n)", acts="n"),
            GATED.format("Real", 0, "0.02", "pre(n) + 1", acts="mod(n, 5) < 0.5"),
            GATED.format("Real", 0, "0.025", "if pre(n) > 0.07 then 0 else pre(n) + 0.025", acts="n < 0.01"),
            GATED_CLOCK,
        ):
            for at in "0", "0.13":
                with self.subTest(text=text, at=at):
                    closed, opened = self.found(text, "--at", at), self.found(text, "--at", at, "--open", "u")
                    self.assertAlmostEqual(closed["period"], T)
                    for z in 2, 0.3 + 1j:
                        self.assertAlmostEqual(evaluate(closed["transfer_functions"][0], z), loop(z) / (1 + loop(z)))
                        self.assertAlmostEqual(evaluate(opened["transfer_functions"][0], z), loop(z))

    def test_a_toggle_that_switches_the_plant(self):
        found = self.found("""model M Real x(start = 0, fixed = true); Boolean on(start = false, fixed = true);
            equation der(x) = if on then -3*x else -x; when sample(0, 0.1) then on = not pre(on); end when; end M;""")
        self.assertAlmostEqual(found["period"], 0.2)
        self.assertAlmostEqual(found["A"][0][0], math.exp(-0.4))

    def test_a_counter_without_a_cycle_is_named(self):
        text = GATED.format("Integer", 0, "0.1", "min(pre(n) + 1, 20)", acts="n == 20")
        self.assertIn("'n'", self.refusal("linearize", str(self.write("m.mo", text)), status=4))
        self.assertAlmostEqual(self.found(text, "--at", "2")["period"], T)
        rare = GATED.format("Integer", 0, "0.1", "pre(n) + 1", acts="mod(n, 5000) == 0")
        self.assertIn("'n' does not repeat", self.minimo("linearize", str(self.write("m.mo", rare)))[1])
