// reference: closed form, at rest from 3 until the lift passes gravity at 5; then h = 10 (t - 5)^3 / 6
// run: --tstop 6
// expect: h at 4.5 = 0 +- 1e-9
// expect: h at end = 1.666666667 +- 1e-3
// expect: min h >= -1e-6
// expect: max impacts <= 30
// expect: stderr has note.*Zeno
model BounceThroughStates "An impact by an entry action, in a chart that must first be made ready"
  Real h(start = 5, fixed = true), v(start = 0, fixed = true);
  Integer impacts(start = 0);
equation
  der(h) = v;
  der(v) = -10 + (if time > 4 then 10*(time - 4) else 0);
statechart
  state Ball extends State;
    state Hit extends State;
      entry action
        impacts := impacts + 1;
        v := -0.5*v;
      end entry;
    end Hit;
    State Air(isInitial = true);
    Hit Ground;
    transition Air -> Ground guard h < 0 end transition;
    transition Ground -> Air guard h > 0 end transition;
  end Ball;
end BounceThroughStates;
