// reference: closed forms. x = 1/(1 + t). In the end b = 4e-6 a and a = 1/(4.8e-4 t).
// run: Dimer --tstop 1e10
// expect: x at end = 1e-10 +- 1e-12
// run: Reactions --tstop 4e10
// expect: a at end = 5.2083e-8 +- 5e-10
// expect: min a >= 0
// run: Reactions --tstop 1e13 --solver ida
// expect: a at end = 2.0833e-10 +- 2e-12
model Dimer "An error that turned x negative would grow without bound"
  Real x(start = 1, fixed = true);
equation
  der(x) = -x^2;
end Dimer;

model Reactions "Robertson's, with no nominal"
  Real a(start = 1, fixed = true), b(start = 0, fixed = true), c(start = 0, fixed = true);
equation
  der(a) = -0.04*a + 1e4*b*c;
  der(b) = 0.04*a - 1e4*b*c - 3e7*b^2;
  der(c) = 3e7*b^2;
end Reactions;
