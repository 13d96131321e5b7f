// reference: closed form; the simplified motion settles at 51, and the homotopy leads to the root 52
// run: --tstop 1
// expect: x at 0 = 52 +- 1e-8
// expect: x at end = 52 +- 1e-6
model SteadyStartSimplified "The way to a steady state follows the simplified equations"
  Real x(start = 0) "Neither side has a slope here, and the actual motion leads to -20";
initial equation
  der(x) = 0;
equation
  der(x) = homotopy(min(52 - x, max({-20 - x, -1, x - 10})), 1 - max(0, x - 50));
end SteadyStartSimplified;
