// reference: closed form; without light, no current flows
// run:
// expect: max v <= 0
// expect: min v >= 0
// expect: rows = 501
model SolutionOfZero "A loop whose solution is zero does not switch on what Newton's method leaves"
  Real v(start = 0.1), i(start = 0.3);
equation
  v = -1e-3*(1 + time)*i;
  i = if v > 0 then 1e-4*(exp(v/0.03) - 1) + v/1e8 else 1e-4*(exp(v/0.04) - 1);
end SolutionOfZero;
