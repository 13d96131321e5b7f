// reference: counted by hand. Each state is active for three ticks in turn. x integrates the held output.
// run: --tstop 12 --tolerance 1e-9
// expect: y at 2.5 = 3 +- 0
// expect: y at 5.5 = 30 +- 0
// expect: y at 6.5 = 4 +- 0
// expect: y at 9.5 = 10 +- 0
// expect: x at 6 = 66 +- 1e-6
// expect: kept.sum at 6.5 = 4 +- 0
// expect: fresh.sum at 9.5 = 1 +- 0
// expect: fast at end = 25 +- 0
// expect: Chart.High.active at 4 = 1 +- 0
// expect: Chart.High.active at 3.3 = 0 +- 0
model ConnectedStates "outputs of states are merged, beside another clock and a statechart"
  connector Out = output Real;
  connector In = input Real;
  block Ramp
    parameter Real step;
    Out y(start = 0);
    Real sum(start = 0);
  equation
    when Clock() then
      y = previous(y) + step;
    end when;
  algorithm
    sum := sum + 1;
  end Ramp;
  block Pass
    In u;
    Out y = u;
  end Pass;
  Ramp kept(step = 1), fresh(step = 10);
  Pass pass;
  Real y = pass.y + sample(0, Clock(1));
  Real x(start = 0, fixed = true);
  Real fast(start = 0) = previous(fast) + sample(1, Clock(0.5));
equation
  der(x) = hold(y);
  connect(kept.y, pass.u);
  connect(fresh.y, pass.u);
  initialState(kept);
  transition(kept, fresh, ticksInState() == 3, immediate = false);
  transition(fresh, kept, ticksInState() == 3, immediate = false, reset = false);
statechart
  state Chart extends State;
    State Low(isInitial = true), High;
    transition Low -> High guard x > 10 end transition;
  end Chart;
end ConnectedStates;
