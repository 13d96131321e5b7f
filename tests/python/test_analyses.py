"""Linear models, sweeps, fits and optimisation."""

import math
import pickle

import numpy as np
import pandas as pd
from support import BANK, DECAY, LAG, Test

import minimo
from minimo import Expression, Model


class Linear(Test):
    def test_a_lag(self):
        linear = Model.from_string(LAG).linearize(set={"k": 3, "T": 0.5, "u": 2}, steady=True)
        for each in (linear, pickle.loads(pickle.dumps(linear))):
            self.assert_close([each.A, each.B, each.C, each.D], [[[-2]], [[6]], [[1]], [[0]]])
            self.assert_close(each.states["y"], 6)
            self.assert_close(each.eigenvalues, [-2])
            self.assert_close(each.transfers["u", "y"].numerator, [6])
            self.assert_close(each.transfers["u", "y"].denominator, [1, 2])
        step, impulse, bode = linear.step(), linear.impulse(), linear.bode()
        self.assert_close(step["y"], 3 * (1 - np.exp(-2 * step.time)))
        self.assert_close(impulse["y"], 6 * np.exp(-2 * impulse.time))
        response = 6 / (1j * bode.frequency + 2)
        self.assert_close(bode.gain["y"], 20 * np.log10(abs(response)))
        self.assert_close(bode.phase["y"], np.degrees(np.angle(response)))
        frequency, curves = linear.nyquist()
        self.assert_close(curves["y"], 6 / (1j * frequency + 2))

    def test_matrices_keep_their_shapes(self):
        linear = Model.from_string(BANK).linearize(outputs=["total", "x[2]"], set={"n": 3})
        self.assert_close(linear.A, -np.diag([1, 2, 3]))
        self.assert_close(linear.C, [[1, 1, 1], [0, 1, 0]])
        self.assertEqual((linear.B.shape, linear.D.shape), ((3, 0), (2, 0)))

    def test_a_point_that_a_table_leads_to(self):
        linear = Model.from_string(LAG).linearize(at=1, table={"time": [0, 1], "u": [0, 1]})
        self.assert_close(linear.states["y"], 1 / math.e)

    def test_margins(self):
        loop = Model.from_string("""
            model Servo "The loop is 4 / (s + 1)^3"
              Real x[3](each start = 0, each fixed = true), u = -4 * x[3];
            equation
              der(x) = {u, x[1], x[2]} - x;
            end Servo;""").linearize(loop="u").loop
        self.assert_close(loop.gain_margins, [(20 * math.log10(2), math.sqrt(3))])
        self.assertTrue(loop.is_stable)


class Sweeps(Test):
    def test_a_grid(self):
        sweep = Model.from_string(DECAY).sweep({"k": np.linspace(1, 2, 3), "x.start": range(1, 3)},
                                               report=["final(x)", "max(x)"], tstop=2)
        self.assertEqual(list(sweep["k"]), [1, 1, 1.5, 1.5, 2, 2])
        self.assert_close(sweep["final(x)"], sweep["x.start"] * np.exp(-2 * sweep["k"]))
        frame = pickle.loads(pickle.dumps(sweep)).to_pandas()
        self.assertEqual(list(frame), ["k", "x.start", "final(x)", "max(x)", "status"])
        self.assert_close(frame["max(x)"], frame["x.start"])

    def test_cases_draws_and_shards(self):
        model = Model.from_string(DECAY)
        study = {"vary": {"k": minimo.Uniform(1, 2)}, "cases": pd.DataFrame({"x.start": [1, 3]}),
                 "samples": 50, "seed": 7, "report": "x"}
        whole = model.sweep(**study)
        self.assert_close(whole["x"], np.repeat([1, 3], 50) * np.exp(-whole["k"]))
        self.assert_close(whole["k"].mean(), 1.5, 0.15)
        shards = [model.sweep(**study, shard=(k, 3), jobs=1).to_pandas() for k in (1, 2, 3)]
        pd.testing.assert_frame_equal(pd.concat(shards), whole.to_pandas())
        drawn = model.sweep({"k": minimo.Normal(5, 0.1)}, samples=200)["k"]
        self.assert_close([drawn.mean(), drawn.std()], [5, 0.1], 0.03)

    def test_sizes_arrays_and_expressions(self):
        bank = Model.from_string(BANK)
        self.assert_close(bank.sweep({"n": [1, 3]}, report="at(total, 0)")["at(total, 0)"], [1, 3])
        sweep = bank.sweep({"k": [[0, 0], [0, 1]]}, report="total")
        self.assertEqual(list(sweep["k"]), [[0, 0], [0, 1]])
        self.assert_close(sweep["total"], [2, 1 + 1 / math.e])
        sweep = Model.from_string(LAG).sweep({"u": [1, Expression("time")]}, report="y")
        self.assert_close(sweep["y"], [1 - 1 / math.e, 1 / math.e])

    def test_inputs_and_traces(self):
        sweep = Model.from_string(LAG).sweep({"k": [1, 2]}, inputs={"time": [0], "u": [1]}, vars="y")
        for run, result in sweep.results.items():
            self.assert_close(result["y"], (run + 1) * (1 - np.exp(-result.time)))
        self.assertEqual(list(sweep.results), [0, 1])

    def test_a_failed_run_does_not_stop_it(self):
        model = Model.from_string(DECAY.replace("equation", 'equation assert(x > 0.2, "low");'))
        with self.assertWarnsRegex(minimo.ModelWarning, "1 of 2 runs failed; run 0: .*low"):
            sweep = model.sweep({"k": [3, 1]}, report="x")
        self.assert_close(sweep["x"], [math.nan, 1 / math.e])
        self.assertEqual(list(sweep.failures), [0])

    def test_wrong_requests(self):
        model = Model.from_string(DECAY)
        for vary, options in [({}, {}), ({"kk": [1]}, {}), ({"k": []}, {}),
                              ({"k": minimo.Uniform(2, 1)}, {}), ({"k": [1]}, {"report": "max("}),
                              ({"k": [1]}, {"jobs": -1}), ({"k": [1]}, {"samples": 0}),
                              ({"k": [1]}, {"shard": (0, 2)}), ({"k": [1]}, {"cases": {"k": [2]}})]:
            with self.subTest((vary, options)), self.assertRaises(minimo.RequestError):
                model.sweep(vary, **options)
        with self.assertRaises(TypeError):
            model.sweep({"k": 1})


class Searches(Test):
    def test_an_optimum(self):
        model = Model.from_string(DECAY)
        best = model.optimize(maximize="k * x", free={"k": (0, 5)}, report="x")
        self.assert_close(best.values["k"], 1, 1e-3)
        self.assert_close(best.cost, 1 / math.e)
        self.assert_close(best.original_reports["x"], math.exp(-2))
        self.assert_close(best.result["x"], np.exp(-best.result.time), 1e-3)
        best = model.optimize(minimize="(x - 0.5)^2", free={"k": (0, 5)})
        self.assert_close(model.simulate(set=best.values)["x"][-1], 0.5, 1e-3)
        with self.refused("either"):
            model.optimize(free={"k": (0, 5)})

    def test_a_fit(self):
        time = np.array([2, 0, 0.3, 1.1, 0.7])
        heights = 3 * np.exp(-0.5 * time)
        heights[2] = math.nan
        best = Model.from_string(DECAY).fit(pd.DataFrame({"time": time, "x": heights}),
                                            free={"k": (0, 5), "x.start": (0, 9)}, report="max(x)")
        self.assert_close([*best.values.values(), best.reports["max(x)"]], [0.5, 3, 3])
        self.assert_close([*best.standard_errors.values()], [0, 0])
        self.assertTrue(best.has_converged)
        self.assert_close(best.result["x"], 3 * np.exp(-0.5 * best.result.time))

    def test_a_masked_measurement_is_missing(self):
        time = np.linspace(0, 2, 5)
        heights = np.ma.masked_greater(np.where(time == 1, 1e36, 3 * np.exp(-0.5 * time)), 9)
        best = Model.from_string(DECAY).fit({"time": time, "x": heights},
                                            free={"k": (0, 5), "x.start": (0, 9)})
        self.assert_close([*best.values.values()], [0.5, 3])

    def test_a_fit_to_experiments_with_inputs(self):
        time = np.linspace(2, 0, 9)
        ramp = {"time": time, "u": time, "y": 2 * (time - 0.5 + 0.5 * np.exp(-2 * time))}
        step = self.write("step.csv", "time,u [m],y [cm]\n" + "".join(
            f"{t},1,{200 * (1 - math.exp(-2 * t))}\n" for t in (0, 0.5, 1)))
        model, free = Model.from_string(LAG), {"k": (0, 5), "T": (0.1, 3)}
        for data, inputs in [([ramp, step], None),
                             ({"time": time, "y": ramp["y"]}, {"time": [0, 2], "u": [0, 2]})]:
            best = model.fit(data, free=free, inputs=inputs)
            self.assert_close([*best.values.values()], [2, 0.5])
            self.assertEqual(len(best.results), 1 if inputs else 2)
        with self.refused("both"):
            model.fit(ramp, free=free, inputs={"time": [0], "u": [0]})
        with self.refused("no column"):
            model.fit({"time": time, "u": time, "z": time}, free=free)

    def test_weights(self):
        model = Model.from_string("model M parameter Real p = 0; Real a = p, b = p; end M;")
        best = model.fit({"time": [1, 2], "a": [0, 0], "b": [5, 5]}, free={"p": (-9, 9)},
                         weights={"a": 1, "b": 2})
        self.assert_close(best.values["p"], 4)
