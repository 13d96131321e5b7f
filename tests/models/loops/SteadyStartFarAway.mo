// reference: closed form; the first factor is positive, so the only steady state is x = y = 33
// run: --tstop 1
// expect: x at 0 = 33 +- 1e-9
// expect: y at end = 33 +- 1e-6
model SteadyStartFarAway "Newton's method ends in local minima, but the motion leads past them"
  Real x(start = 0), y(start = 0);
initial equation
  der(x) = 0;
  der(y) = 0;
equation
  der(x) = (1.5 + sin(y))*(1 - exp(x - 33));
  der(y) = 1000*(x - y) + sqrt(40 - x) - sqrt(40 - y);
end SteadyStartFarAway;
