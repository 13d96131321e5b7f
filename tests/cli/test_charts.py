"""Statecharts: the event log, and random charts against a reference interpreter."""

import os
import random

from harness import CliTest, table
from reference_charts import Endless, Interpreter, model_source, random_model

SEEDS = int(os.environ.get("CHART_SEEDS", "60"))
STOP = 12

LAMP = """model Bulb
  Real heat(start = 0, fixed = true);
equation
  der(heat) = 1;
  when heat > 0.25 then
    reinit(heat, -10);
  end when;
end Bulb;

model Lamp
  dynamic Bulb bulb;
statechart
  state Life extends State;
    State Dark(isInitial = true), Lit, Broken;
    transition fit: Dark -> Lit guard time >= 1 action bulb := new Bulb(); add(bulb); end transition;
    transition Lit -> Broken guard time >= 2 action bulb := new Bulb(); end transition;
  end Life;
end Lamp;

model Room
  Lamp desk;
end Room;
"""

OVEN = """model Oven
  Integer uses(start = 0);
  event Boolean press = time > 0.5;
statechart
  state Control extends State;
    state Baking extends State(hasHistory = true);
      State Warm(isInitial = true), Hot;
      entry action uses := uses + 1; end entry;
      transition Warm -> Hot guard uses > 1 end transition;
    end Baking;
    State Off(isInitial = true), Done(isFinal = true);
    Baking on;
    transition start: Off -> on event press end transition;
    transition on -> Done guard time > 0.75 action uses := 0; end transition;
  end Control;
end Oven;
"""


class Charts(CliTest):
    def test_the_flat_model_shows_the_chart(self):
        self.write("oven.mo", OVEN)
        chart = self.minimo("show", "oven.mo", "--stage", "flat")[0].partition("statechart\n")[2]
        for part in (
            r"state Control\.Off\(isInitial = true\);",
            r"state Control\.Done\(isFinal = true\);",
            r"state Control\.on\(hasHistory = true\)\s+entry action\s+uses := uses \+ 1;\s+end entry;",
            r"(?s)transition Control\.on\.Warm -> Control\.on\.Hot guard .*end Control\.on;",
            r"transition start: Control\.Off -> Control\.on event press end transition;",
            r"Control\.on -> Control\.Done guard .* action\s+uses := 0;\s+end transition;",
        ):
            self.assertRegex(chart, part)

    def test_the_log_speaks_in_the_names_of_the_model(self):
        self.write("lamp.mo", LAMP)
        self.minimo("simulate", "lamp.mo", "--tstop", "3", "--events", "log.csv")
        log = [(round(float(time), 6), *rest) for time, *rest in table(self.read("log.csv"))[1:]]
        self.assertEqual(
            log,
            [
                (1, "transition", "desk.Life", "fit: Dark -> Lit"),
                (1, "add", "desk.bulb", ""),
                (1.25, "when", "desk.bulb", "heat > 0.25"),
                (2, "transition", "desk.Life", "Lit -> Broken"),
                (2, "remove", "desk.bulb", ""),
            ],
        )

    def test_the_rows_around_an_event_have_the_cells_of_their_own_structures(self):
        self.write("lamp.mo", LAMP)
        rows = self.rows("lamp.mo", "--tstop", "3", "--interval", "1", "--vars", "*heat*")
        self.assertEqual(rows[0], ["time", "desk.bulb.heat", "der(desk.bulb.heat)"])
        self.assertEqual([row[1:] for row in rows if row[0] == "1"], [["", ""], ["0", "1"]])
        self.assertEqual([row[2] for row in rows if row[0] == "2"], ["1", ""])

    def compare(self, model):
        """Returns how many transitions were taken, or None if they never end."""
        interpreter, expected = Interpreter(model), []
        try:
            for time in range(STOP + 1):
                interpreter.instant(time)
                expected.append(interpreter.row())
        except Endless:
            return None
        self.write("random.mo", model_source(model))
        options = ["--tstop", str(STOP), "--interval", "1", "--no-event-rows", "--events", "log.csv"]
        names, *rows = self.rows("random.mo", *options)
        log = [(float(time), *rest) for time, _, *rest in table(self.read("log.csv"))[1:]]
        self.assertEqual(log, interpreter.log)
        self.assertEqual(len(rows), len(expected))
        for row, wanted in zip(rows, expected):
            found = dict(zip(names, map(float, row)))
            self.assertEqual({name: found[name] for name in wanted}, wanted)
        return len(log)

    def test_random_charts_do_what_the_reference_does(self):
        counts = []
        for seed in range(SEEDS):
            with self.subTest(seed=seed):
                counts.append(self.compare(random_model(random.Random(seed))))
        lively = [count for count in counts if count and count >= STOP]
        self.assertGreater(len(lively), SEEDS / 3)
