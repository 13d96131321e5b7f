"""`minimo linearize` on models with delays, against closed forms."""

import cmath
import json
import math

from harness import CliTest, table

LOOP = """model M
  parameter Real k = 1, T = 0.5;
  input Real r = 0;
  output Real x(start = 0, fixed = true);
  Real u = k*(r - x);
equation
  der(x) = delay(u, T);
end M;
"""

SAMPLED = """model M
  parameter Real k = 2, T = 0.5;
  input Real r = 0;
  output Real x(start = 0, fixed = true);
  Real u(start = 0);
  {}
equation
  {}
end M;
"""


class Delayed(CliTest):
    def found(self, text, *arguments):
        return json.loads(self.minimo("linearize", self.write("m.mo", text), "-o", "-", *arguments)[0])

    def bode(self, text, *arguments):
        output = self.minimo("linearize", self.write("m.mo", text), "--response", "bode", *arguments)[0]
        return [[float(cell) for cell in row] for row in table(output)[1:]]

    def test_the_margins_of_a_delayed_integrator(self):
        found = self.found(LOOP, "--open", "u")
        self.assertAlmostEqual(found["phase_margins"][0]["degrees"], 90 - math.degrees(0.5))
        self.assertEqual(len(found["gain_margins"]), 2)
        for margin, frequency in zip(found["gain_margins"], (math.pi, 5 * math.pi)):
            self.assertAlmostEqual(margin["frequency"], frequency)
            self.assertAlmostEqual(margin["decibels"], 20 * math.log10(frequency))

    def test_it_is_stable_up_to_a_gain_of_pi(self):
        for gain, is_stable in (3.14, True), (3.15, False):
            found = self.found(LOOP, "--open", "u", "--set", f"k={gain}")
            self.assertEqual(found["closed_loop_stable"], is_stable)

    def test_the_slowest_pole_solves_the_characteristic_equation(self):
        found = self.found(LOOP)
        self.assertEqual((found["pade_order"], len(found["states"])), (6, 7))
        s = complex(found["eigenvalues"][0]["re"], found["eigenvalues"][0]["im"])
        self.assertAlmostEqual(s + cmath.exp(-0.5 * s), 0)
        self.assertIn("Pade approximant of order 6", self.minimo("linearize", "m.mo")[0])

    def test_the_phase_goes_on_falling(self):
        rows = self.bode(LOOP, "--open", "u")
        self.assertGreater(rows[-1][0], 500)
        for frequency, decibels, degrees in rows:
            self.assertAlmostEqual(decibels, -20 * math.log10(frequency), places=5)
            self.assertAlmostEqual(degrees, -90 - math.degrees(0.5 * frequency), places=4)

    def test_two_delays_within_a_closed_loop(self):
        text = LOOP.replace("k*(r - x)", "k*(r - delay(x, 0.25))")
        for frequency, decibels, degrees in self.bode(text):
            s = 1j * frequency
            expected = cmath.exp(-0.5 * s) / (s + cmath.exp(-0.75 * s))
            self.assertAlmostEqual(cmath.rect(10 ** (decibels / 20), math.radians(degrees)), expected)

    def test_a_delay_of_zero_adds_no_state(self):
        self.assertEqual(self.found(LOOP, "--set", "T=0")["A"], [[-1]])

    def test_a_steady_state(self):
        text = """model M input Real r = 8; output Real x(start = 1, fixed = true); Real y;
            equation der(x) = r - y; y = delay(x^3 + y/2, 0.5)*2/3; end M;"""
        self.assertAlmostEqual(self.found(text, "--steady")["x0"][0], 2, places=5)
        for frequency, decibels, _ in self.bode(text, "--steady"):
            lag = cmath.exp(-0.5j * frequency) * 2 / 3
            value = 1 / (1j * frequency + 12 * lag / (1 - lag / 2))
            self.assertAlmostEqual(decibels, 20 * math.log10(abs(value)), places=3)

    def test_delays_in_a_for_equation(self):
        text = """model M input Real r = 0; output Real y = x[11]; Real x[11];
            equation der(x[1]) = r - x[1]; for i in 2:11 loop x[i] = delay(x[i - 1], 0.001*i); end for; end M;"""
        frequency, _, degrees = self.bode(text)[50]
        self.assertAlmostEqual(math.radians(degrees), -math.atan(frequency) - 0.065 * frequency)

    def test_dead_time_in_a_sampled_loop(self):
        """The integrator behind a hold and a delay of (m + f) h is h ((1 - f) z + f) / (z^(m + 1) (z - 1))."""
        forms = (
            "der(x) = delay(hold(u), T); u = k*sample(r - x, Clock(0.1));",
            "der(x) = hold(u); u = k*sample(r - delay(x, T), Clock(0.1));",
            "der(x) = delay(u, T); when sample(0, 0.1) then u = k*(r - x); end when;",
            "der(x) = u; when sample(0, 0.1) then u = k*(r - late); end when; late = delay(x, T);",
            "der(x) = delay(hold(v), T); u = k*sample(r - x, Clock(0.1)); v = superSample(u, 3);",
        )
        for form in forms:
            extra = "".join(f"Real {name};" for name in ("late", "v") if f"{name} =" in form)
            text = SAMPLED.format(extra, form)
            for whole, fraction in (0, 0), (0, 0.3), (2, 0), (2, 0.75):
                with self.subTest(form=form, whole=whole, fraction=fraction):
                    found = self.found(text, "--open", "u", "--set", f"T={(whole + fraction) / 10}")
                    self.assertNotIn("pade_order", found)
                    transfer, z = found["transfer_functions"][0], 0.6 + 0.9j
                    value = transfer["gain"] * math.prod(z - complex(r["re"], r["im"]) for r in transfer["zeros"])
                    value /= math.prod(z - complex(r["re"], r["im"]) for r in transfer["poles"])
                    self.assertAlmostEqual(value, 0.2 * ((1 - fraction) * z + fraction) / z ** (whole + 1) / (z - 1))
                    self.assertTrue(found["closed_loop_stable"])

    def test_a_sampled_loop_has_no_model_for_a_delay_between_two_states(self):
        text = SAMPLED.format("Real w(start = 0, fixed = true);",
                              "der(w) = hold(u); der(x) = delay(w, T); u = k*sample(r - x, Clock(0.1));")
        self.assertIn("between two continuous", self.refusal("linearize", self.write("m.mo", text), status=4))
