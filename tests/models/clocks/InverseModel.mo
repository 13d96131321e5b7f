// reference: by hand. The filter starts at rest at 1 and stays there, and the inverse of y' = u - 2 y is u = y' + 2 y.
// With the step to 3, implicit Euler gives f = (1 + 0.5 * 3) / 1.5 and f' = 3 - f.
// run: --tstop 0.75
// expect: u at 0.25 = 2 +- 1e-12
// expect: u at end = 4.666666666667 +- 1e-9
model InverseModel "a clocked partition of higher index, with an initial equation"
  Real f, y, u;
initial equation
  der(f) = 0;
equation
  der(f) = sample(if time > 0.2 then 3 else 1, Clock(Clock(0.5), "ImplicitEuler")) - f;
  2 * y = 2 * f;
  der(y) = u - 2 * y;
end InverseModel;
