// reference: closed form, x = 3 t, rate = 3e12 cos(x)
// run: --tstop 2 --interval 0.1
// expect: x at end = 6 +- 1e-5
// expect: rate at end = 2.88051086e12 +- 1e8
model LargeObserver "a large function of a state does not take its place when states are reviewed"
  Real x(start = 0, fixed = true);
  Real y, power = 1e12*sin(y + y^3), rate = der(power);
equation
  der(x) = 3;
  y + y^3 = x;
end LargeObserver;
