// reference: closed form, the ball rebounds at 1 with 8 m/s
// run: --tstop 2 --solver bdf --tolerance 1e-8
// expect: h at 1.5 = 2.75 +- 1e-5
// run: --tstop 2 --solver adams --tolerance 1e-8
// expect: h at 1.5 = 2.75 +- 1e-5
// run: --tstop 2 --solver ida --tolerance 1e-8
// expect: h at 1.5 = 2.75 +- 1e-5
// run: --tstop 2 --solver rk4 --step 0.3
// expect: h at 1.5 = 2.75 +- 1e-8
// run: --tstop 2 --solver euler --step 1e-4
// expect: h at 1.5 = 2.75 +- 2e-3
// expect: min h >= -1e-8
model EverySolver "Each method locates an event inside its step, and interpolates the rows"
  Real h(start = 5, fixed = true);
  Real v(start = 0, fixed = true);
equation
  der(h) = v;
  der(v) = -10;
  when h <= 0 then
    reinit(v, -0.8 * pre(v));
  end when;
end EverySolver;
