// reference: closed form; at rest, u = (R1 + R2 / ratio^2) i1 = 3 i1
// run: --tstop 1
// expect: i1 at 0 = 4 +- 1e-9
// expect: i2 at end = 2 +- 1e-6
model InvariantRatio "A variable that only parameters determine has the derivative 0 in a constraint"
  parameter Real turns = 20, R1 = 1, R2 = 8;
  Real share = turns / 40;
  Real ratio = 1 + 2 * share;
  Real u(start = 12), v, i1, i2;
initial equation
  der(i1) = 0;
  der(i2) = 0 "This follows from the other condition";
equation
  der(u) = 0;
  der(i1) + R1 * i1 = u - v;
  der(i2) + R2 * i2 = ratio * v;
  i1 = ratio * i2;
end InvariantRatio;
