// reference: closed form, it enters at 10 m/s after 1 s and goes on at half that speed
// run: --tstop 2 --tolerance 1e-8
// expect: h at end = -10 +- 1e-5
// expect: stderr lacks Zeno
model IntoTheWater "A reinit that only slows a body is no bounce, so the body may pass"
  Real h(start = 5, fixed = true);
  Real v(start = 0, fixed = true);
equation
  der(h) = v;
  der(v) = -10;
  when h <= 0 then
    reinit(v, 0.5 * pre(v));
  end when;
end IntoTheWater;
