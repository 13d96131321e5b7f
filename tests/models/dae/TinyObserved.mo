// reference: closed form, x = 3e-12 t; y + y^3 = sin(3 t) makes y = 0 at t = pi/3 and 2 pi/3
// run: --tstop 2.0943951024 --tolerance 1e-8
// expect: x at end = 6.2831853e-12 +- 1e-18
// expect: rate at end = 3 +- 1e-5
model TinyObserved "a tiny state keeps its role beside a variable near 1 that it determines"
  Real x(start = 0, fixed = true, nominal = 1e-12), y, rate = der(z), z = sin(y);
equation
  der(x) = 3e-12;
  y + y^3 = sin(x/1e-12);
end TinyObserved;
