// reference: closed form. x reaches 0 at 2/3; then y, at 2, falls at the rate 1 + 0.25.
// run: --tstop 5
// expect: exit 3
// expect: time at end = 2.266666667 +- 1e-4
// expect: stderr has CoupledRelays\.mo:\d+:.*sliding on coupled surfaces
model CoupledRelays "Two relays that act on each other's surfaces are outside the rule"
  Real x(start = 1, fixed = true), y(start = 7/3, fixed = true);
  Real a = if x > 0 then -1 else 1, b = if y > 0 then -1 else 1;
equation
  der(x) = a + 0.5*b;
  der(y) = b - 0.5*a;
end CoupledRelays;
