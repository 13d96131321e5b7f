// reference: closed form. w = 1 where x = 2, and u^3 + u = 10 where u = 2. The relay holds
//   z = 2 sin(t), where s^3 + s = 0, so its mean is 2 cos(t).
// run: --tstop 5 --tolerance 1e-8
// expect: x at end = 2 +- 1e-8
// expect: v at end = 0 +- 1e-7
// expect: min x >= 1.999999
// expect: z at end = -1.917848549 +- 1e-7
// expect: drive at end = 0.567324371 +- 1e-6
model SurfacesInLoops "Gaps and forces that only an algebraic loop gives"
  Real x(start = 3, fixed = true), v(start = 0, fixed = true), z(start = 1, fixed = true);
  Real w(start = 1), u(start = 1), s, drive;
equation
  w^3 + w = x;
  u^3 + u = 10 + w - 1;
  der(x) = v;
  der(v) = -5*u;
  when w <= 1 then
    reinit(v, -0.5*pre(v));
  end when;
  s^3 + s = z - 2*sin(time);
  drive = if s > 0 then -3 else 3;
  der(z) = drive;
end SurfacesInLoops;
