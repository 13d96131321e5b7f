// reference: closed form, x follows the step within picoseconds
// run: --tstop 2e6
// expect: x at end = 2 +- 1e-5
model LateFastTransient "After an event the solver may take steps that the clock cannot tell apart"
  Real x(start = 1, fixed = true);
equation
  1e-12 * der(x) = (if time < 1e6 then 1 else 2) - x;
end LateFastTransient;
