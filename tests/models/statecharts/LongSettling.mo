// run: --tstop 1 --set turns=100000
// expect: n at end = 100000 +- 0
// run: --tstop 1 --set turns=100001
// expect: exit 3
// expect: stderr has 'count: Busy -> Busy' of 'Chart' is in the loop
// reference: the limit in docs/statecharts.md.
model LongSettling "Exactly 100,000 transitions at one instant are allowed"
  parameter Integer turns = 1;
  Integer n(start = 0);
statechart
  state Chart extends State;
    State Busy(isInitial = true);
    transition count: Busy -> Busy guard n < turns action n := n + 1; end transition;
  end Chart;
end LongSettling;
