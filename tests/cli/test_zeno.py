"""What a user is told at a Zeno point, and random balls on random moving floors."""

import math
import random

from harness import BALL, ROOT, CliTest, table

SOLVERS = ("bdf", "adams", "ida", "rk4", "euler")
DROPS = 40

# The stop times by which these have come to rest or begun to slide.
ENDING_AT_REST = {
    "BallRests.mo": 10,
    "BoxOnBox.mo": 5,
    "KickedOff.mo": 10,
    "LiftOff.mo": 10,
    "Relay.mo": 8,
    "Sandbag.mo": 5,
    "StopAndGo.mo": 3,
    "ThrownAtTheFloor.mo": 5,
    "TinyBall.mo": 10,
}

FLOORS = (
    "  Real floor = {a1}*sin({w1}*time) + {a2}*sin({w2}*time) + {drift}*time;\nequation\n",
    """  Real floor(start = 0, fixed = true), pace(start = {pace}, fixed = true);
equation
  der(floor) = pace;
  der(pace) = -{a1}*{w1}^2*sin({w1}*time) - {a2}*{w2}^2*sin({w2}*time);
""",
)

IMPACTS = (
    "  when h <= floor then reinit(v, lift - {e}*(pre(v) - lift)); end when;\n",
    "  when h < floor and v < lift then reinit(v, lift - {e}*(v - lift)); end when;\n",
    """statechart
  state Flight extends State;
    State Free(isInitial = true);
    transition Free -> Free event hit action v := lift - {e}*(v - lift); h := floor; end transition;
  end Flight;
""",
)

DROP = """model Drop
  Real h(start = {height}, fixed = true), v(start = {speed}, fixed = true);
  Real lift = der(floor);
  event Boolean hit(start = false);
{floor}  der(h) = v;
  der(v) = -9.81 - {drag}*v;
  hit = h < floor;
{impact}end Drop;
"""


def random_drop(draw):
    """Floors shake with up to twice gravity, so some balls come to rest and some are thrown."""
    w1, w2 = draw.uniform(0.5, 4), draw.uniform(4, 15)
    a1, a2 = draw.uniform(0, 10) / w1**2, draw.uniform(0, 10) / w2**2
    drift = draw.uniform(-1, 1)
    shape = {"w1": w1, "w2": w2, "a1": a1, "a2": a2, "drift": f"({drift})"}
    return DROP.format(
        height=draw.uniform(0.01, 3),
        speed=draw.uniform(-3, 3),
        drag=draw.choice((0, draw.random())),
        floor=draw.choice(FLOORS).format(pace=a1 * w1 + a2 * w2 + drift, **shape),
        impact=draw.choice(IMPACTS).format(e=draw.choice((0, draw.uniform(0, 0.9)))),
    )


class Zeno(CliTest):
    def log_of(self, model, *options):
        path = ROOT / "tests/models/zeno" / model
        self.minimo("simulate", str(path), "--events", "log.csv", *options)
        entries = table(self.read("log.csv"))[1:]
        return [(float(time), *rest) for time, *rest in entries if rest[0] not in ("when", "relation")]

    def assert_log(self, log, expected):
        self.assertEqual([entry[1:] for entry in log], [entry[1:] for entry in expected])
        for entry, wanted in zip(log, expected, strict=True):
            self.assertAlmostEqual(entry[0], wanted[0], delta=2e-3)

    def test_the_ball_ends_at_rest_with_one_note(self):
        for solver in SOLVERS:
            with self.subTest(solver):
                output, messages = self.minimo(
                    "simulate", BALL, "--tstop", "100", "--solver", solver, "--vars", "h,v"
                )
                self.assertEqual(table(output)[-1], ["100", "0", "0"])
                self.assertEqual(messages.count("note:"), 1)

    def test_the_log_has_every_contact_and_release(self):
        self.assert_log(
            self.log_of("LiftOff.mo", "--tstop", "10"),
            [
                (3 * math.sqrt(0.2), "contact", "", "h <= 0"),
                (3, "release", "", "h <= 0"),
                (6.7913, "contact", "", "h <= 0"),
            ],
        )

    def test_the_log_names_the_component(self):
        log = self.log_of("TwoBalls.mo", "--tstop", "10")
        self.assertEqual([entry[1:3] for entry in log], [("contact", "soft"), ("contact", "hard")])

    def test_the_log_has_sliding(self):
        self.assert_log(
            self.log_of("Relay.mo", "--tstop", "8"),
            [(5 - math.sqrt(15), "sliding", "", "x > 0"), (5, "release", "", "x > 0")],
        )

    def test_the_stop_time_changes_no_contact(self):
        for model, stop in ENDING_AT_REST.items():
            with self.subTest(model):
                short, long = (
                    self.log_of(model, "--tstop", str(time), "--max-step", "1e30")
                    for time in (stop, 1000 * stop)
                )
                self.assertTrue(short)
                self.assert_log([entry for entry in long if entry[0] <= stop], short)

    def test_no_ball_gets_below_its_floor(self):
        rested = 0
        for seed in range(DROPS):
            draw = random.Random(seed)
            self.write("drop.mo", random_drop(draw))
            options = ("--solver", draw.choice(SOLVERS), "--tolerance", f"1e-{draw.randint(4, 9)}")
            with self.subTest(seed=seed):
                output, messages = self.minimo(
                    "simulate", "drop.mo", "--tstop", "10", "--vars", "h,floor", *options
                )
                gaps = [float(h) - float(floor) for _, h, floor in table(output)[1:]]
                self.assertGreater(min(gaps), -1e-5)
                rested += "Zeno" in messages
        self.assertGreater(rested, DROPS / 2)
