"""`minimo linearize`, against closed forms."""

import cmath
import json
import math

from harness import ROOT, CliTest, table
from matfile import read_matrices

AIRCRAFT = str(ROOT / "examples/aircraft.mo")
ROCKET = str(ROOT / "examples/rocket.mo")

PENDULUM = """model Pendulum
  input Real torque = 0.5;
  output Real height = -cos(phi);
  Real phi(start = 0.3, fixed = true), w(start = 0, fixed = true);
equation
  der(phi) = w;
  2*der(w) + 0.4*w + sin(phi) = torque;
end Pendulum;
"""

# The loop is k/(s + 1)^3, through blocks, connections and a for-equation.
LOOP = """model Loop
  parameter Real k = 4;
  Std.Blocks.Gain gain(k = k);
  Std.Blocks.Limiter limiter(yMax = 100);
  Real x[3](each start = 0, each fixed = true), passed[3];
  Real wanted = 1;
equation
  gain.u = wanted - passed[3];
  connect(gain.y, limiter.u);
  der(x[1]) = limiter.y - x[1];
  for i in 2:3 loop
    der(x[i]) = passed[i - 1] - x[i];
  end for;
  passed = x;
end Loop;
"""


def zero_of(function, low, high):
    for _ in range(100):
        middle = (low + high) / 2
        low, high = (middle, high) if function(middle) * function(low) > 0 else (low, middle)
    return low


class LinearTest(CliTest):
    def found(self, *arguments):
        return json.loads(self.minimo("linearize", *arguments, "-o", "-")[0])

    def model(self, text):
        return str(self.write("m.mo", text))

    def assert_close(self, actual, expected, tolerance=1e-12):
        if isinstance(expected, list):
            self.assertEqual(len(actual), len(expected), actual)
            for one, other in zip(actual, expected):
                self.assert_close(one, other, tolerance)
        else:
            self.assertAlmostEqual(actual, expected, delta=tolerance * max(1, abs(expected)))

    def assert_transfer(self, found, numerator, denominator, tolerance=1e-9):
        (transfer,) = found["transfer_functions"]
        self.assert_close(transfer["numerator"], numerator, tolerance)
        self.assert_close(transfer["denominator"], denominator, tolerance)


class Matrices(LinearTest):
    def test_derivatives_are_exact(self):
        found = self.found(self.model(PENDULUM))
        names = [found[key] for key in ("states", "inputs", "outputs")]
        self.assertEqual(names, [["phi", "w"], ["torque"], ["height"]])
        expected = [[[0, 1], [-math.cos(0.3) / 2, -0.2]], [[0], [0.5]], [[math.sin(0.3), 0]], [[0]]]
        self.assert_close([found[key] for key in "ABCD"], expected, 1e-15)

    def test_a_steady_state(self):
        found = self.found(self.model(PENDULUM), "--steady")
        self.assert_close(found["x0"], [math.pi / 6, 0], 1e-9)
        self.assert_close(found["A"][1][0], -math.sqrt(3) / 4, 1e-9)

    def test_a_steady_state_beyond_a_limiter(self):
        found = self.found(self.model(LOOP), "--steady", "--set", "limiter.yMax=1")
        self.assert_close(found["x0"], [0.8] * 3, 1e-9)

    def test_no_steady_state_is_a_failure(self):
        self.assertIn("der(x) is still 2", self.refusal("linearize", "ramp.mo", "--steady", status=3))

    def test_a_point_on_a_contact_or_a_sliding_surface_is_refused(self):
        ball = self.model("""model Ball
          Real h(start = 1, fixed = true), v(start = 0, fixed = true);
        equation
          der(h) = v;
          der(v) = -9.81;
          when h <= 0 then reinit(v, -0.5*pre(v)); end when;
        end Ball;""")
        self.assert_close(self.found(ball, "--at", "0.2")["A"], [[0, 1], [0, 0]], 1e-12)
        self.assertIn("rests on the surface of 'h <= 0'", self.refusal("linearize", ball, "--at", "3", status=4))
        relay = self.model("model M Real x(start = 1, fixed = true); equation der(x) = if x > 0 then -1 else 1; end M;")
        self.assertIn("slides along the surface of 'x > 0'", self.refusal("linearize", relay, "--at", "2", status=4))

    def test_a_later_time_even_beyond_the_stop(self):
        model = self.model("model M Real x(start = 1, fixed = true); equation der(x) = -x^2; end M;")
        self.assert_close(self.found(model, "--at", "3", "--tolerance", "1e-10")["A"], [[-0.5]], 1e-7)

    def test_an_algebraic_loop_and_a_constraint(self):
        model = self.model("""model M
          input Real f = 0;
          output Real y;
          Real a(start = 0, fixed = true), b, v(start = 0, fixed = true), u, link;
        equation
          der(a) = v; der(b) = u; b = 2*a;
          der(v) = f - a - 2*link; der(u) = link;
          y + sin(y) = a;
        end M;""")
        self.assert_transfer(self.found(model), [0.1], [1, 0, 0.2])

    def test_between_any_variables(self):
        model = self.model(LOOP)
        closed = [1, 3, 3, 5]
        self.assert_transfer(self.found(model, "--from", "wanted", "--to", "x[3]"), [4], closed)
        self.assert_transfer(self.found(model, "--from", "limiter.y", "--to", "x[1]"), [1, 2, 1], closed)
        for name in ("gain.u", "passed[2]", "x[2]"):
            self.assert_transfer(self.found(model, "--from", name, "--to", name), [1, 3, 3, 1], closed)

    def test_through_an_algorithm_and_a_function_of_an_array(self):
        model = self.model("""model M
          function f input Real a[:]; output Real s = 0;
          algorithm for i in 1:size(a, 1) loop s := s + i*a[i]^2; end for; end f;
          input Real u[2] = {1, 3}; output Real y; Real z, x(start = 0, fixed = true);
        algorithm z := f(u);
        equation der(x) = z; y = 5*z; end M;""")
        found = self.found(model)
        self.assert_close([found["B"], found["D"]], [[[2, 12]], [[10, 60]]])
        self.assert_close(self.found(model, "--from", "z")["D"], [[5]])

    def test_the_mat_file_has_the_matrices(self):
        self.minimo("linearize", self.model(PENDULUM), "-o", "p.mat")
        matrices = read_matrices(self.folder / "p.mat")
        self.assert_close(matrices["A"], [[0, -math.cos(0.3) / 2], [1, -0.2]])
        self.assertEqual(matrices["B"], [[0, 0.5]])

    def test_refusals(self):
        model = self.model(LOOP)
        for arguments, words in (
            (["--from", "wantd"], "did you mean 'wanted'"),
            (["--from", "k"], "no continuous variable"),
            (["--open", "x"], "one scalar"),
            (["--at", "1", "--steady"], "only one"),
            (["--at", "-1"], "before the start"),
            (["--response", "step"], "needs an input and an output"),
            (["-o", "m.txt"], ".json or .mat"),
        ):
            self.assertIn(words, self.refusal("linearize", model, *arguments))
        delayed = self.model("model M Real x; equation der(x) = -delay(x, 1 + sin(time), 2); end M;")
        self.assertIn("delay()", self.refusal("linearize", delayed, status=4))
        moved = self.model("model M input Real u = 0; Real s = 2*u; output Real v = der(s); end M;")
        self.assertIn("must be differentiated", self.refusal("linearize", moved))


class Chains(LinearTest):
    def modes(self, n, equations):
        text = f"model M Real x[{n}](each start = 0, each fixed = true); equation {equations} end M;"
        roots = self.found(self.model(text))["eigenvalues"]
        return [root["re"] for root in roots], sorted(root["im"] for root in roots)

    def test_a_chain_that_a_scaling_makes_symmetric(self):
        real, imaginary = self.modes(
            300,
            "for i in 1:300 loop der(x[i]) = (if i > 1 then 4 * x[i - 1] else 0) - 5 * x[i]"
            " + (if i < 300 then x[i + 1] else 0); end for;",
        )
        self.assert_close(real, [-5 + 4 * math.cos(k * math.pi / 301) for k in range(1, 301)])
        self.assertEqual(imaginary, [0] * 300)

    def test_a_ring_that_no_scaling_makes_symmetric(self):
        _, imaginary = self.modes(3, "der(x) = [-6, 1, 4; 4, -6, 1; 1, 4, -6] * x;")
        self.assert_close(imaginary, [-1.5 * 3**0.5, 0, 1.5 * 3**0.5])


class Aircraft(LinearTest):
    STIFFNESS = 3 * 6.9e9 * 5.2e-6 / 2**3 / 3000

    def test_modes(self):
        modes = [root["frequency"] for root in self.found(AIRCRAFT)["eigenvalues"]]
        self.assertEqual(modes[:2], [0, 0])
        self.assert_close(modes[2:], [self.STIFFNESS**0.5] * 2 + [(1.5 * self.STIFFNESS) ** 0.5] * 2)
        self.assertRegex(self.minimo("linearize", AIRCRAFT)[0], r"(?s) 2\.1178 .* 2\.5937 ")

    def test_the_impulse_response_of_the_fuselage(self):
        output, _ = self.minimo("linearize", AIRCRAFT, "--response", "impulse", "--plot", "r.svg")
        header, *rows = table(output)
        self.assertEqual((header, rows[-1][0]), (["time", "xf"], "20"))
        w = (1.5 * self.STIFFNESS) ** 0.5
        for time, height in (map(float, row) for row in rows):
            self.assert_close(height * 18000, time - math.sin(w * time) / w, 1e-10)
        self.assertIn("<svg", self.read("r.svg"))


class Responses(LinearTest):
    LEAD = """model M input Real u = 0; output Real y = u - 3*x; Real x(start = 0, fixed = true);
              equation der(x) = u - x; end M;"""

    def numbers(self, kind):
        output, _ = self.minimo("linearize", self.model(self.LEAD), "--response", kind)
        return [list(map(float, row)) for row in table(output)[1:]]

    def test_a_zero_on_the_right(self):
        found = self.found(self.model(self.LEAD))
        self.assert_transfer(found, [1, -2], [1, 1])
        self.assert_close(found["transfer_functions"][0]["zeros"][0]["re"], 2)

    def test_step(self):
        for time, value in self.numbers("step"):
            self.assert_close(value, 3 * math.exp(-time) - 2)

    def test_bode(self):
        rows = self.numbers("bode")
        self.assertEqual((rows[0][0], rows[-1][0]), (0.1, 100))
        for w, gain, phase in rows:
            self.assert_close(10 ** (gain / 20), abs((1j * w - 2) / (1j * w + 1)))
            self.assert_close(phase, -180 - math.degrees(math.atan(w / 2) + math.atan(w)))


class Margins(LinearTest):
    def assert_phase_margin(self, found, loop):
        w = zero_of(lambda w: abs(loop(1j * w)) - 1, 0.1, 1000)
        (margin,) = found["phase_margins"]
        expected = math.degrees(cmath.phase(-loop(1j * w)))
        self.assert_close([margin["frequency"], margin["degrees"]], [w, expected], 1e-6)

    def test_a_loop_is_the_same_wherever_it_is_cut(self):
        for name in ("gain.u", "gain.y", "limiter.u", "passed[1]", "x[2]"):
            found = self.found(self.model(LOOP), "--open", name)
            self.assert_transfer(found, [4], [1, 3, 3, 1])
            self.assert_phase_margin(found, lambda s: 4 / (s + 1) ** 3)
            (margin,) = found["gain_margins"]
            self.assert_close([margin["frequency"], margin["decibels"]], [3**0.5, 20 * math.log10(2)])
            self.assertTrue(found["closed_loop_stable"])

    def test_too_much_gain(self):
        found = self.found(self.model(LOOP), "--open", "gain.u", "--set", "k=16")
        self.assert_close(found["gain_margins"][0]["decibels"], -20 * math.log10(2))
        self.assertFalse(found["closed_loop_stable"])

    def test_a_loop_without_states(self):
        model = self.model("model M Real e, y; equation e = 1 - y; y = 3*e; end M;")
        self.assert_transfer(self.found(model, "--open", "e"), [3], [1])

    def test_a_loop_through_rigid_connections(self):
        model = self.model("""model M
          connector Flange Real s; flow Real f; end Flange;
          model Mass Flange a; Real v; equation der(a.s) = v; der(v) = a.f; end Mass;
          model Sensor Flange a; Std.Blocks.RealOutput v; equation v = der(a.s); a.f = 0; end Sensor;
          model Push Flange a; Std.Blocks.RealInput f; equation a.f = -f; end Push;
          Mass one, two; Sensor sensor; Push push; Std.Blocks.Gain gain(k = -6);
        equation
          connect(one.a, two.a); connect(sensor.a, two.a); connect(push.a, one.a);
          connect(sensor.v, gain.u); connect(gain.y, push.f);
        end M;""")
        for name in ("sensor.v", "gain.u", "gain.y", "push.f"):
            self.assert_transfer(self.found(model, "--open", name), [3], [1, 0])

    def test_blocks_in_an_algebraic_loop_keep_their_direction(self):
        model = self.model("""model M
          block Wrap
            Std.Blocks.RealInput u; Std.Blocks.RealOutput y; Std.Blocks.Gain gain(k = 2);
          equation connect(y, gain.y); connect(u, gain.u); end Wrap;
          Wrap a, b(gain(k = -3));
        equation connect(a.y, b.u); connect(a.u, b.y); end M;""")
        for name in ("a.u", "a.y", "b.u", "b.y", "b.gain.u"):
            self.assert_transfer(self.found(model, "--open", name), [6], [1])

    def test_both_loops_of_the_rocket(self):
        """It hovers upright, so each loop is a PID controller on a double integrator."""
        hover = (ROCKET, "--set", "tilt.start=0", "--at", "100", "--tolerance", "1e-9", "--open")
        height = self.found(*hover, "throttle")
        self.assert_phase_margin(height, lambda s: 1e5 / 2500 * (1 + 0.3 / s + s) / s**2)
        (margin,) = height["gain_margins"]
        self.assert_close([margin["frequency"], margin["decibels"]],
                          [0.3**0.5, -20 * math.log10(40 / 0.3)], 1e-6)
        kd = 0.01 * 180 / math.pi
        self.assert_phase_margin(self.found(*hover, "steering"),
                                 lambda s: 2500 * 9.81 * 3 / 7500 * (1 + 1e-4 / s + kd * s) / s**2)

    def test_a_saturated_limiter_is_noted(self):
        output, messages = self.minimo("linearize", ROCKET, "--open", "throttle")
        self.assertRegex(messages, r"note: this limiter is saturated.*\n.*thrust =")
        self.assertIn("no signal comes back", output)
        self.assertNotIn("saturated", self.minimo("linearize", ROCKET, "--at", "20")[1])
        clipped = self.model("model M Real x(start = 2); equation der(x) = -min(x, 1); end M;")
        self.assertIn("saturated", self.minimo("linearize", clipped)[1])
        self.assertNotIn("saturated", self.minimo("linearize", clipped, "--at", "2")[1])


class SingularSteadyStates(LinearTest):
    def states(self, starts, equations):
        declared = ", ".join(f"{name}(start = {value}, fixed = true)" for name, value in starts.items())
        self.write("m.mo", f"model M Real {declared}; equation {equations} end M;")
        found = self.found("m.mo", "--steady")
        return dict(zip(found["states"], found["x0"], strict=True))

    def assert_steady(self, starts, equations, **expected):
        states = self.states(starts, equations)
        for name, value in expected.items():
            self.assertAlmostEqual(states[name], value, delta=1e-4 * max(1, abs(value)), msg=name)

    def test_heat_is_conserved(self):
        self.assert_steady({"a": 100, "b": 20}, "der(a) = b - a; 9*der(b) = a - b;", a=28, b=28)

    def test_a_reaction_conserves_two_totals(self):
        equations = "der(a) = c - a*b; der(b) = c - a*b; der(c) = a*b - c;"
        self.assert_steady({"a": 3, "b": 4, "c": 0}, equations, a=1, b=2, c=2)

    def test_a_volume_that_is_not_linear_in_the_levels_is_conserved(self):
        equations = "2*cone*der(cone) = tank - cone; der(tank) = cone - tank;"
        self.assert_steady({"cone": 1, "tank": 11}, equations, cone=3, tank=3)

    def test_undamped_masses_conserve_their_momentum(self):
        equations = "der(x) = v; der(y) = w; der(v) = 5*(y - x); 3*der(w) = 5*(x - y);"
        self.assert_steady({"x": 0, "y": 1, "v": 4, "w": 0}, equations, v=1, w=1)

    def test_a_motor_turns_and_keeps_its_angle(self):
        equations = "0.002*der(i) = 6 - 1.2*i - 0.5*w; 0.012*der(w) = 0.5*i - 0.02*w; der(phi) = w;"
        self.assert_steady({"i": 0, "w": 0, "phi": 2}, equations, w=6 / 0.548, phi=2)

    def test_an_elastic_shaft_turns_with_a_constant_twist(self):
        equations = "der(a) = v; der(b) = w; der(v) = 8 - 100*(a - b); der(w) = 100*(a - b) - 2*w^2;"
        states = self.states({"a": 0, "b": 0, "v": 0, "w": 1}, equations)
        self.assertAlmostEqual(states["a"] - states["b"], 0.08)
        self.assertAlmostEqual(states["v"], 2)

    def test_a_jacobian_that_is_singular_only_at_the_start(self):
        self.assertAlmostEqual(abs(self.states({"x": 0, "v": 0}, "der(x) = v; der(v) = 9 - v^2;")["v"]), 3)

    def test_what_fills_or_speeds_up_for_ever_has_none(self):
        for equations in ("der(a) = 1 + b - a; der(b) = a - b;", "der(a) = b; der(b) = 1;"):
            self.write("m.mo", f"model M Real a, b; equation {equations} end M;")
            self.assertIn("no steady state", self.refusal("linearize", "m.mo", "--steady", status=3))


class WideSpreads(LinearTest):
    def roots(self, states, equations):
        self.write("m.mo", f"model M Real {states}; equation {equations} end M;")
        return [complex(root["re"], root["im"]) for root in self.found("m.mo")["eigenvalues"]]

    def test_a_slow_pole_beside_a_fast_one_and_an_integrator(self):
        equations = "1e-11*der(a) = -a/100 + (b - a)/0.01; 10*der(b) = (a - b)/0.01; der(q) = a;"
        zero, slow, fast = self.roots("a, b, q", equations)
        self.assertEqual(zero, 0)
        self.assertAlmostEqual(slow * 1000.1, -1)
        self.assertAlmostEqual(fast / 1.0001e13, -1)

    def test_a_slow_unstable_oscillation_beside_a_fast_sensor(self):
        upper = self.roots("x, v, s", "der(x) = v; der(v) = 2e-5*v - 1e-6*s; 1e-14*der(s) = x - s;")[0]
        self.assertAlmostEqual(upper.real / 1e-5, 1, places=5)
        self.assertAlmostEqual(abs(upper) / 1e-3, 1, places=5)

    def test_bode_finds_a_narrow_peak_and_a_narrow_notch(self):
        self.write("m.mo", """model M input Real u = 0; Real x, v;
          output Real y = 49*x, notch = u - 4.2*w*(1 - 1e-4); Real z, w;
        equation der(x) = v; der(v) = u - 49*x - 7e-4*v; der(z) = w; der(w) = u - 4.41*z - 4.2*w; end M;""")
        rows = [list(map(float, row)) for row in table(self.minimo("linearize", "m.mo", "--response", "bode")[0])[1:]]
        self.assertAlmostEqual(max(row[1] for row in rows), 80, delta=0.1)
        self.assertEqual([row[0] for row in rows], sorted({row[0] for row in rows}))
        self.assertAlmostEqual(min(row[3] for row in rows), -80, delta=0.1)
