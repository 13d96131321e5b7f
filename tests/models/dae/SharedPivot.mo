// reference: closed form. a*(b - 2*c) = 0 keeps a and d at 0, so p = -1, q = 0 and c = -t.
// run: --tstop 1
// expect: c at end = -1 +- 1e-6
// expect: b at end = 1 +- 1e-6
model SharedPivot "Both constraints have a constant factor, but only one of them can take it"
  Real a(start = 0), b(start = 1), c(start = 0), d(start = 0), p, q;
equation
  d + d + b*a = 0;
  a*c + d = 0;
  der(a) = p + 1;
  der(b) = q;
  der(c) = p + 2*q;
  der(d) = p - q + 1;
end SharedPivot;
