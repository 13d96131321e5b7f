// reference: closed form; p[n] and q[n] give a + c b = 1 + c s and c a - b = c - s, so a = 1 and b = s
// run: --tstop 20 --interval 0.004 --tolerance 1e-10
// expect: x at end = 20 +- 1e-7
// expect: y at end = 0.591917938 +- 1e-7
// expect: max error <= 1e-9
model VaryingMatrix "A long linear loop whose Jacobian is computed thousands of times"
  constant Integer n = 12;
  Real c = 5 * sin(40 * time), s = sin(time);
  Real a, b, p[n], q[n];
  Real x(start = 0, fixed = true), y(start = 0, fixed = true);
  Real error = abs(a - 1) + abs(b - s);
equation
  p[1] = (2 + s) * a;
  q[1] = (2 - s) * b;
  for i in 2:n loop
    p[i] = p[i - 1] * (if mod(i, 2) == 0 then 1 / (2 + s) else 2 + s);
    q[i] = q[i - 1] * (if mod(i, 2) == 0 then 1 / (2 - s) else 2 - s);
  end for;
  (2 + s) * (p[n] + c * q[n]) = (2 + s) * (1 + c * s);
  (2 + s) * (c * p[n] - q[n]) = (2 + s) * (c - s);
  der(x) = a;
  der(y) = b;
end VaryingMatrix;
