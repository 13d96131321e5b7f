// reference: closed form; x = t goes on steadily, and y jumps with the step
// run: --tstop 1
// expect: x at end = 1 +- 1e-9
// expect: y at end = 11 +- 1e-9
model PreferredButJumping "What jumps with an input is no state, however preferred"
  Real x(start = 0, fixed = true), y(stateSelect = StateSelect.prefer);
equation
  der(x) = 1;
  y = x + (if time > 0.5 then 10 else 0);
end PreferredButJumping;
