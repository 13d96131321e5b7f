// reference: closed form; the branch x = 6 + load ends near load = 0, and the next is x = 8 + load
// run: --set rate=1e-4 --tstop 2e4 --solver bdf
// expect: x at 5000 = 5.5 +- 1e-6
// expect: x at end = 9 +- 1e-6
// run: --set rate=1e-7 --tstop 2e7 --solver bdf
// expect: x at end = 9 +- 1e-6
model SharpTurningPoint "The end of a branch does not pass for a noisy solution"
  parameter Real width = 1e-5, rate = 1;
  Real x(start = 5);
  Real load(start = -1, fixed = true);
  Real area(start = 0, fixed = true);
  Real T = 300 - sqrt((x - 6)^2 + width^2) + 2 * max(0, x - 7);
equation
  der(load) = rate;
  exp((T - 300) / 10) = exp(load / 10);
  der(area) = x;
end SharpTurningPoint;
