// reference: closed form; the pulse at a zero z of d adds 100 z^20 * 2 pi log(2) * 1e-6 / 0.3
// run:
// expect: x at end = 1.00002271 +- 1e-6
model BoundedAtDivisor "A derivative that stays small at the zeros of a divisor has no pole there"
  Real x(start = 0, fixed = true);
  Real d = (time - 0.5123)*(time - 0.8123);
equation
  der(x) = 1 + 100*time^20*atan(1e-6/d)^2;
end BoundedAtDivisor;
