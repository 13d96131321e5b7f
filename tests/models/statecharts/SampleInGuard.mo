// run: --tstop 2
// expect: stderr has SampleInGuard\.mo:10:\d+: warning: a guard never sees sample
// expect: Chart.A.active at end = 1 +- 0
// reference: the rules of docs/statecharts.md.
model SampleInGuard "A tick is over before guards are read, which the modeller is told"
  Real x = time;
statechart
  state Chart extends State;
    State A(isInitial = true), B;
    transition A -> B guard sample(1, 1) end transition;
  end Chart;
end SampleInGuard;
