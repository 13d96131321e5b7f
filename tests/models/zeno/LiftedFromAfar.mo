// reference: closed form. Both balls rest by 2 s, and lift off at 3 s. The first then has the
// acceleration 4 (t - 3), and the second 2.
// run: --tstop 4
// expect: h at 2.9 = 0 +- 1e-9
// expect: k at 2.9 = 0 +- 1e-9
// expect: h at end = 0.66666667 +- 1e-5
// expect: k at end = 1 +- 1e-5
model LiftedFromAfar "bodies at rest on which another state acts through a delay and a clock"
  Real c(start = 0, fixed = true);
  Real h(start = 1, fixed = true), v(start = 0, fixed = true);
  Real k(start = 1, fixed = true), w(start = 0, fixed = true);
  Real sampled(start = 0) = 4 * sample(c, Clock(1.0));
equation
  der(c) = 1;
  der(h) = v;
  der(v) = 4 * delay(c, 0.5) - 10;
  der(k) = w;
  der(w) = hold(sampled) - 10;
  when h <= 0 then
    reinit(v, -0.5 * pre(v));
  end when;
  when k <= 0 then
    reinit(w, -0.5 * pre(w));
  end when;
end LiftedFromAfar;
