// reference: closed form. It falls for 0.45 s, rests from 1.36 s, and is pulled off at 3 s.
// run: --tstop 3.5
// expect: a at 0.2 = -9.81 +- 1e-9
// expect: load at 0.2 = 0 +- 1e-9
// expect: a at 2 = 0 +- 1e-6
// expect: down at 2 = 0 +- 1e-6
// expect: load at 2 = 1 +- 1e-6
// expect: a at end = 5.19 +- 1e-9
// expect: h at end = 0.64875 +- 1e-4
// expect: stderr lacks warning
model Accelerometer "What is computed from der(v) sees the reaction of the floor"
  Real h(start = 1, fixed = true), v(start = 0, fixed = true);
  Real a = der(v);
  Real down = -a;
  Real load = 1 + a/9.81;
equation
  der(h) = v;
  der(v) = if time < 3 then -9.81 else 5.19;
  when h <= 0 then
    reinit(v, -0.5*pre(v));
  end when;
end Accelerometer;
