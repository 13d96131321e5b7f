// reference: by hand. The level steps at 0.25, 0.5 and 0.75, and x is halved each time.
// run: --tstop 1 --interval 0.1
// expect: level at end = 1.5 +- 0
// expect: declared at end = 3 +- 0
// expect: u at end = 7 +- 0
// expect: changes at end = 3 +- 0
// expect: isOne at 0.6 = 1 +- 0
// expect: jump at 0.6 = 0 +- 0
// expect: x at end = 0.46875 +- 1e-6
// expect: stderr lacks warning
model TargetsAreDiscrete "What only actions assign can be compared, and has pre(); a state stays one"
  Real level(start = 0);
  discrete Real declared(start = 0, fixed = true);
  input Real u(start = 1);
  Real x(start = 0, fixed = true);
  Real rate = der(x);
  Boolean isOne = level == 1;
  Real jump = level - pre(level);
  Integer changes(start = 0, fixed = true);
equation
  rate = 1;
  when change(level) then
    changes = pre(changes) + 1;
  end when;
statechart
  state Chart extends State;
    State Waiting(isInitial = true);
    transition Waiting -> Waiting guard timeInState() >= 0.25 and level <> 1.5 action
      level := level + 0.5;
      declared := declared + 1;
      u := 7;
      x := x/2;
    end transition;
  end Chart;
end TargetsAreDiscrete;
