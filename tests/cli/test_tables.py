"""The tables of --input, --data and --cases: units, inputs among measurements, and labels."""

import math

from harness import CliTest, table

ROOM = """model Room
  parameter Real k(unit = "W/K") = 1;
  input Real power(unit = "W");
  input Integer heaters = 1;
  Real T(unit = "K", start = 293.15, fixed = true);
equation
  120*der(T) = heaters*power - k*(T - 278.15);
end Room;
"""


def celsius(minutes, k=0.5):
    """The room with 5 W."""
    return 5 + 5 / k + (15 - 5 / k) * math.exp(-k * minutes / 2)


class Units(CliTest):
    def arguments(self, given, wanted, time="s"):
        self.write("m.mo", f'model M input Real u(unit = "{wanted}"); end M;')
        self.write("u.csv", f"time [{time}],u [{given}]\n0,0\n1,50\n")
        return "m.mo", "--input", "u.csv"

    def test_a_column_is_converted(self):
        for given, wanted, value in (
            ("km/h", "m/s", 50 / 3.6), ("mph", "km/h", 80.4672), ("°C", "K", 323.15), ("K", "degC", -223.15),
            ("degF", "degC", 10), ("°C/min", "K/s", 50 / 60), ("rpm", "rad/s", 50 * math.pi / 30),
            ("Hz", "rad/s", 100 * math.pi), ("rpm", "Hz", 50 / 60), ("°", "rad", math.radians(50)),
            ("kWh", "J", 1.8e8), ("kg/kWh", "kg/J", 50 / 3.6e6), ("Nm", "N.m", 50), ("m/s²", "m/s2", 50),
            ("l/min", "m3/s", 0.05 / 60), ("W/(m^2*K)", "W/(m2.K)", 50), ("mbar", "Pa", 5000),
            ("µF", "F", 5e-5), ("kΩ", "Ohm", 5e4), ("%", "1", 0.5), ("-", "1", 50), ("furlong", "furlong", 50),
        ):
            with self.subTest(given=given, wanted=wanted):
                self.assertAlmostEqual(float(self.rows(*self.arguments(given, wanted))[-1][1]) / value, 1)

    def test_the_time_is_converted(self):
        for unit, seconds in (("ms", 1e-3), ("min", 60), ("hours", 3600), ("d", 86400)):
            with self.subTest(unit):
                rows = self.rows(*self.arguments("m", "m", unit), "--tstop", str(seconds / 2))
                self.assertAlmostEqual(float(rows[-1][1]), 25)

    def test_what_cannot_be_converted_is_refused(self):
        for units in (("kg", "m"), ("furlong", "m"), ("1/min", "rad/s"), ("C", "K"), ("m", "m", "samples")):
            with self.subTest(units):
                self.assertIn("cannot be converted", self.refusal("simulate", *self.arguments(*units)))


class Studies(CliTest):
    def setUp(self):
        super().setUp()
        self.write("room.mo", ROOM)

    def fitted(self, header, rows):
        self.write("d.csv", header + "\n" + "".join(rows))
        output, messages = self.minimo("fit", "room.mo", "--data", "d.csv", "--free", "k=0.01..5")
        self.assertNotIn("warning", messages)
        return float(table(output)[1][1])

    def test_a_fit_drives_inputs_and_converts_units(self):
        rows = [f"{t},0.005,{celsius(t)}\n" for t in range(7)]
        self.assertAlmostEqual(self.fitted("time [min],power [kW],T [°C]", rows), 0.5, places=5)

    def test_inputs_of_a_fit_may_have_gaps_and_any_order(self):
        rows = [f"{t},{2.5 if t % 2 else ''},{2 if t % 3 == 0 else ''},{celsius(t)}\n" for t in (3, 1, 6, 0, 2, 5)]
        self.assertAlmostEqual(self.fitted("time [min],power,heaters,T [°C]", rows), 0.5, places=5)

    def test_a_driven_input_cannot_be_free(self):
        self.write("d.csv", "time,power,T\n0,1,293\n1,1,293\n")
        self.assertIn("drives it", self.refusal("fit", "room.mo", "--data", "d.csv", "--free", "power=0..1"))

    def test_cases_keep_their_labels_and_take_units_and_inputs(self):
        self.write("u.csv", "time,power\n0,5\n120,5\n")
        for cases in (
            'season,k [mW/K],T.start [°C]\nwinter,500,20\n"=dry, hot",2000,20\n',
            "season;k\nwinter;0,5\n=dry, hot;2\n",
        ):
            self.write("c.csv", cases)
            output, messages = self.minimo(
                "sweep", "room.mo", "--cases", "c.csv", "--input", "u.csv", "--vary", "heaters={1,1}",
                "--tstop", "120", "--report", "T",
            )
            header, *rows = table(output)
            self.assertEqual((header[:3], messages), (["run", "season", "k"], ""))
            self.assertEqual([row[1] for row in rows], ["winter"] * 2 + ["'=dry, hot"] * 2)
            for row, k in zip(rows, (0.5, 0.5, 2, 2), strict=True):
                self.assertAlmostEqual(float(row[-2]) - 273.15, celsius(2, k), places=2)
