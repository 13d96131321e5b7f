// reference: closed forms of an RC and an RL circuit, with the capacitances or inductances added
// run: Capacitors --tolerance 1e-9
// expect: v[1] at end = 0.63212056 +- 1e-6
// expect: v[3] at end = 0.63212056 +- 1e-6
// expect: i[3] at end = 0.09196986 +- 1e-6
// run: Coils --tolerance 1e-9
// expect: first at end = 0.63212056 +- 1e-6
// expect: second at end = 0.63212056 +- 1e-6
model Capacitors "in parallel between two resistors, so that neither end's potential is given"
  parameter Real R = 1, C[3] = {0.1, 0.15, 0.25};
  Real a, b, v[3], i[3];
initial equation
  v[1] = 0;
equation
  for k in 1:3 loop
    v[k] = a - b;
    C[k]*der(v[k]) = i[k];
  end for;
  (1 - a)/R = sum(i);
  b/R = sum(i);
end Capacitors;

model Coils "in series, with two resistors in parallel between them"
  parameter Real R = 2, L = 0.5;
  Real a, b, upper, lower, first(start = 0, fixed = true), second;
equation
  L*der(first) = 1 - a;
  first = upper + lower;
  a - b = R*upper;
  a - b = R*lower;
  upper + lower = second;
  L*der(second) = b;
end Coils;
