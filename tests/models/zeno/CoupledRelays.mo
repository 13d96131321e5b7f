// reference: closed form. x reaches 0 at 2/3; then y, at 2, falls at the rate 1 + 0.25. In the corner,
//   a + 0.5 b = -load and b = 0.5 a, until a = -1 at a load of 1.25; then x' = load - 1.25.
// run: --tstop 5
// expect: y at 2 = 0.3333333 +- 1e-5
// expect: x at 3.5 = 0 +- 1e-9
// expect: a at 3.5 = -0.4 +- 1e-7
// expect: b at 3.5 = -0.2 +- 1e-7
// expect: x at end = 0.28125 +- 1e-5
// expect: y at end = 0 +- 1e-9
// expect: b at end = -0.5 +- 1e-7
// run: --tstop 5 --set product=0.1
// expect: exit 3
// expect: stderr has CoupledRelays\.mo:\d+:.*do not add up
model CoupledRelays "Two relays act on each other's surfaces, and slide together if their effects add up"
  parameter Real product = 0;
  Real x(start = 1, fixed = true), y(start = 7/3, fixed = true);
  Real a = if x > 0 then -1 else 1, b = if y > 0 then -1 else 1;
  Real load = if time > 3 then time - 3 else 0;
equation
  der(x) = a + 0.5*b + product*a*b + load;
  der(y) = b - 0.5*a;
end CoupledRelays;
