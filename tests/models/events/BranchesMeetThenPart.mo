// reference: closed form, y = t + (t - 0.37)^4 / 4 after 0.37
// run: --tstop 1.37 --solver rk4 --step 0.5
// expect: y at end = 1.62 +- 1e-9
model BranchesMeetThenPart "An event at which the derivatives are equal must still cut the step"
  Real x(start = -0.37, fixed = true);
  Real y(start = 0, fixed = true);
equation
  der(x) = 1;
  der(y) = if x > 0 then 1 + x ^ 3 else 1;
end BranchesMeetThenPart;
