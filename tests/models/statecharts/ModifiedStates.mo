// reference: by hand. Each action appends its digit to trace.
// run: --tstop 2
// expect: Chart.Work.A.active at 0.5 = 1 +- 0
// expect: trace at 0.5 = 12 +- 0
// expect: trace at end = 1234 +- 0
// run: --tstop 2 --set late=true
// expect: Chart.Work.B.active at 0.5 = 1 +- 0
// expect: Chart.Work.A.active at 0.5 = 0 +- 0
model ModifiedStates "Modifiers reach nested and inherited states, and a user's own State is no matter"
  record State
    Real x;
  end State;
  parameter Boolean late = false;
  Integer trace;
statechart
  state Chart extends State;
    state Base extends State;
      entry action trace := 10*trace + 1; end entry;
      exit action trace := 10*trace + 4; end exit;
      State A(isInitial = true), B;
    end Base;
    state Derived extends Base(B(isInitial = late));
      entry action trace := 10*trace + 2; end entry;
      exit action trace := 10*trace + 3; end exit;
      transition A -> B guard time > 5 end transition;
      transition B -> A guard time > 5 end transition;
    end Derived;
    Derived Work(isInitial = true, A(isInitial = not late));
    State Home;
    transition Work -> Home guard time > 1 end transition;
  end Chart;
end ModifiedStates;
