// reference: made to fit a = 0.4, b = 0.2, c = d = e = 0.1, which is the only positive solution
// run:
// expect: b at end = 0.2 +- 1e-9
// expect: e at end = 0.1 +- 1e-9
model ChainOfScalars "A chain that is written out by hand is not solved by shooting either"
  Real a, b, c, d, e;
equation
  1.56 - 2*a + b = 6*a^2;
  0.14 + a - 2*b + c = 6*b^2;
  -0.04 + b - 2*c + d = 6*c^2;
  0.06 + c - 2*d + e = 6*d^2;
  0.06 + d - e = 6*e^2;
end ChainOfScalars;
