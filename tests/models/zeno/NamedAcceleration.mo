// reference: closed form. It rests from 1.36 s on.
// run: --tstop 3
// expect: a at 0.2 = -9.81 +- 1e-9
// expect: a at end = 0 +- 1e-6
// expect: force at end = -19.62 +- 1e-9
// expect: stderr lacks warning
model NamedAcceleration "a = der(v) holds at rest, though der(v) is computed from a"
  Real h(start = 1, fixed = true), v(start = 0, fixed = true), a, force;
equation
  v = der(h);
  a = der(v);
  2*a = force;
  force = -2*9.81;
  when h <= 0 then
    reinit(v, -0.5*pre(v));
  end when;
end NamedAcceleration;
