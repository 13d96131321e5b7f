// run: --tstop 2 --interval 0.5
// expect: exit 3
// expect: x at 1 = 1 +- 1e-6
// expect: stderr has FailingAction\.mo:14:.*too late
// expect: stderr has 'A -> B' of 'Chart'
// reference: by hand.
model FailingAction "An assert in an action ends the run, and the transition is named"
  Real x(start = 0, fixed = true);
equation
  der(x) = 1;
statechart
  state Chart extends State;
    State A(isInitial = true), B;
    transition A -> B guard x > 1.2 action assert(x < 1, "too late"); end transition;
  end Chart;
end FailingAction;
