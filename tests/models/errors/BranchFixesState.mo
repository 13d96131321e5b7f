// reference: once locked, the two speeds are one state, which only a structural if can say
// run: --tstop 2
// expect: exit 3
// expect: stderr has let a statechart choose the branch
model BranchFixesState
  Real w1(start = 1, fixed = true), w2(start = 0, fixed = true), torque;
equation
  der(w1) = -torque;
  der(w2) = torque;
  if time > 1 then
    w1 = w2;
  else
    torque = 0;
  end if;
end BranchFixesState;
