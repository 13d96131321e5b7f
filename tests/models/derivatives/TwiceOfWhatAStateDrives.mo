// reference: closed form. x = t and y = 1 + t, so z = (1 + t)^3 and a = 6 (1 + t).
// run: --tolerance 1e-8
// expect: a at end = 12 +- 1e-5
model TwiceOfWhatAStateDrives "What only defines y at one order is a constraint at the next"
  Real x(start = 0, fixed = true), y, z, v, a;
equation
  y + sin(x) = 1 + time + sin(time);
  2*der(x) + sin(der(x)) + cos(y) = 2 + sin(1) + cos(1 + time) - 4*(x - time);
  z = y^3;
  v = 2*der(z);
  a = 0.5*der(v);
end TwiceOfWhatAStateDrives;
