"""Reports come from the solution between the rows. Expected values are closed forms."""

import math

from harness import BALL, CliTest, table

SERVO = """Real x(start = 0, fixed = true), v(start = 0, fixed = true);
equation der(x) = v; der(v) = 2500*(1 - x) - 10*v;"""


class BetweenRows(CliTest):
    def check(self, body, expected, *options, margin=2e-4):
        """Each report must be right, relative to its size, with two rows and with the usual ones."""
        self.write("m.mo", f"model M parameter Real p = 1; {body} end M;")
        reports = [word for report in expected for word in ("--report", report)]
        for interval in ((), ("--interval", "1000")):
            output, _ = self.minimo("sweep", "m.mo", "--vary", "p=1", *reports, *options, *interval)
            for (report, wanted), got in zip(expected.items(), table(output)[1][2:-1], strict=True):
                with self.subTest(report=report, options=options + interval):
                    self.assertAlmostEqual(float(got), wanted, delta=margin * abs(wanted))

    def test_a_fast_response_in_a_long_run(self):
        decay = math.exp(-math.pi * 0.1 / math.sqrt(0.99))
        expected = {
            "overshoot(x, 1)": 100 * decay,
            "min(v)": -50 * decay * math.exp(-0.1 / math.sqrt(0.99) * math.acos(0.1)),
            "integral((1 - x)^2)": (1 + 4 * 0.1**2) / (4 * 0.1 * 50),
            "integral(abs(v))": (1 + decay) / (1 - decay),
            "max(abs(x - final(x)))": 1,
        }
        for solver in ("auto", "bdf", "adams", "ida"):
            self.check(SERVO, expected, "--tstop", "60", "--solver", solver, "--tolerance", "1e-8")

    def test_times_of_a_fast_lag(self):
        self.check(
            "Real x(start = 0, fixed = true); equation der(x) = 1000*(1 - x);",
            {"rise_time(x)": math.log(9) / 1000, "settling_time(x)": math.log(50) / 1000},
            "--tstop", "100",
        )

    def test_a_sine_that_is_zero_in_every_row(self):
        self.check(
            "Real u = sin(100*2*asin(1)*time);",
            {"max(u)": 1, "sqrt(mean(u^2))": math.sqrt(0.5), "mean(u > 0.5)": 1 / 3,
             "mean(u > 0.9999)": math.acos(0.9999) / math.pi, "at(u, final(time)/4000)": math.sqrt(0.5)},
            "--tstop", "10", "--tolerance", "1e-8",
        )

    def test_kinks_and_jumps_without_events(self):
        self.check(
            "Real peak = 1 - abs(time - 0.31415), step = if noEvent(time > 0.27183) then 2 else 1;",
            {"max(peak)": 1, "max(step)": 2, "min(step)": 1, "integral(step)": 2 - 0.27183},
        )

    def test_pulses_that_no_state_depends_on(self):
        self.check(
            """Real x(start = 0, fixed = true), bell = exp(-((x - 0.31415)/1e-6)^2),
            window = if noEvent(time > 0.27183 and time < 0.271831) then 5 else 0,
            peak = max(0, 1 - 1e6*abs(time - 0.7071)), resonance = 1/(1 + (1e6*(time - 0.5772))^2);
            equation der(x) = 1;""",
            {"max(bell)": 1, "integral(bell)": 1e-6 * math.sqrt(math.pi), "max(window)": 5,
             "integral(window)": 5e-6, "max(peak)": 1, "integral(peak)": 1e-6, "max(resonance)": 1},
        )

    def test_a_narrow_window_in_the_report_itself(self):
        self.check(
            "Real x(start = 0, fixed = true); equation der(x) = 2;",
            {"integral(x > 0.6283 and x < 0.62831)": 5e-6, "max(if time > 0.4 and x < 0.80001 then x else 0)": 0.8},
        )

    def test_the_whole_language_of_expressions(self):
        self.check(
            "Real x[3] = {1, 2, 3}*time; Boolean late = time > 0.75;",
            {"max(sum(x[i] for i in 1:3))": 6, "max({final(x[1]), mean(x[3])})": 1.5, "max(tanh(x[1 + 1]))": math.tanh(2),
             "integral(floor(x[3]))": 1, "mean(if late then 4 else 0)": 1, "mean(not late)": 0.75,
             "3*(max(x[2]) > 1)": 3, "min(1/x[2])": 0.5, "max(log(x[3]))": math.log(3),
             "max(sqrt(x[2] - 1))": 1},
        )

    def test_rounding_noise_does_not_stall(self):
        self.check("Real noise = sin(time)^2 + cos(time)^2 - 1;", {"1 + max(noise)": 1, "1 + mean(abs(noise))": 1})

    def test_both_sides_of_events_and_the_last_one(self):
        self.check(
            """Real x(start = 0, fixed = true); discrete Real last(start = 0, fixed = true);
            equation der(x) = 1; when x > 0.3 then reinit(x, -0.1); end when;
            when terminal() then last = 7; end when;""",
            {"max(x)": 0.3, "min(x)": -0.1, "integral(x)": 0.045 + 0.04 + 0.02 * 2 - 0.025, "max(last)": 7},
        )

    def test_a_delayed_signal(self):
        self.check(
            "Real y = delay(sin(20*time), 0.5);",
            {"max(y)": 1, "integral(y)": (1 - math.cos(30)) / 20},
            "--tstop", "2", margin=1e-3,
        )

    def test_a_ball_that_comes_to_rest(self):
        output, _ = self.minimo("sweep", BALL, "--vary", "e=0.5", "--tstop", "1000", "--report", "integral(h)")
        first_fall = 2 / 3 * 10 * math.sqrt(20 / 9.8)
        self.assertAlmostEqual(float(table(output)[1][2]), first_fall * (1 + 2 / 7), delta=1e-4)
