// reference: by hand. At 0.5, x = 1.25 and v = 1.
// run: --tstop 1
// expect: rate at end = 1 +- 1e-6
// expect: p.y at end = 1.25 +- 1e-5
// expect: w[2,2] at end = 2 +- 0
// expect: w[1,2] at end = 0 +- 0
// expect: turns at end = 6 +- 0
// expect: mode at end = 2 +- 0
// expect: stderr has turned 6 times
model StatementsInActions "Actions assign records, slices and strings, loop, and read derivatives"
  record Point
    Real x, y;
  end Point;
  type Mode = enumeration(off, on);
  Real x(start = 1, fixed = true), v(start = 0, fixed = true), rate, w[2, 2];
  Point p;
  Mode mode;
  Integer turns;
  String text;
equation
  der(x) = v;
  der(v) = 2;
statechart
  state Chart extends State;
    State A(isInitial = true), B;
    transition A -> B guard time > 0.5 action
      rate := der(x);
      p := Point(1, homotopy(pre(x), 0));
      w[2, :] := {1, 2};
      mode := Mode.on;
      while true loop
        turns := turns + 1;
        if turns > 5 then
          break;
        end if;
      end while;
      text := "turned " + String(turns) + " times";
      assert(false, text, AssertionLevel.warning);
    end transition;
  end Chart;
end StatementsInActions;
