// reference: closed form; the contents go from 3 at the inlet to 6, and have left at time 1
// run: --tstop 1.5
// expect: outflow at 0 = 6 +- 1e-9
// expect: outflow at 0.5 = 4.5 +- 1e-6
// expect: outflow at end = 3.5 +- 1e-5
// expect: stderr has warning: the initialValues .* must be parameter expressions
// run: --strict
// expect: exit 1
model VaryingInitialValues "The first contents of a pipe are computed from what flows in"
  Real inflow = 3 + time, backflow, outflow;
  Real x(start = 0, fixed = true);
equation
  der(x) = 1;
  (backflow, outflow) = spatialDistribution(inflow, 0, x, true, {0, 1}, {inflow, 2*inflow});
end VaryingInitialValues;
