// reference: closed form, the bounces pile up at (1 + e) / (1 - e) * 10 / 7 seconds
// run: --tstop 100 --solver bdf
// expect: h at end = 0 +- 1e-12
// expect: v at end = 0 +- 1e-12
// expect: min h >= -1e-6
// expect: stderr has note.*Zeno
// run: --tstop 100 --solver adams
// expect: h at end = 0 +- 1e-12
// expect: v at end = 0 +- 1e-12
// expect: min h >= -1e-6
// expect: stderr has note.*Zeno
// run: --tstop 100 --solver ida
// expect: h at end = 0 +- 1e-12
// expect: v at end = 0 +- 1e-12
// expect: min h >= -1e-6
// expect: stderr has note.*Zeno
// run: --tstop 100 --solver rk4
// expect: h at end = 0 +- 1e-12
// expect: v at end = 0 +- 1e-12
// expect: min h >= -1e-6
// expect: stderr has note.*Zeno
// run: --tstop 100 --solver euler
// expect: h at end = 0 +- 1e-12
// expect: v at end = 0 +- 1e-12
// expect: min h >= -1e-6
// expect: stderr has note.*Zeno
// run: --tstop 100 --tolerance 1e-2
// expect: h at end = 0 +- 1e-12
// expect: v at end = 0 +- 1e-12
// expect: min h >= -1e-6
// expect: stderr has note.*Zeno
// run: --tstop 100 --tolerance 1e-12
// expect: h at end = 0 +- 1e-12
// expect: v at end = 0 +- 1e-12
// expect: min h >= -1e-6
// expect: stderr has note.*Zeno
// run: --tstop 400 --set e=0.99
// expect: h at end = 0 +- 1e-12
// expect: v at end = 0 +- 1e-12
// expect: min h >= -1e-6
// expect: stderr has note.*Zeno
// run: --tstop 100 --set ground=6.4e6
// expect: h at end = 0 +- 1e-12
// expect: v at end = 0 +- 1e-12
// expect: min h >= -1e-6
// expect: stderr has note.*Zeno
// run: --tstop 1e5 --set e=0.3
// expect: h at end = 0 +- 1e-12
// expect: v at end = 0 +- 1e-12
// expect: min h >= -1e-6
// expect: stderr has note.*Zeno
model RestsWithEverySolver "Whatever the solver, tolerance or scale, the ball ends on the floor"
  parameter Real e = 0.8, ground = 0;
  Real z(start = ground + 10, fixed = true), v(start = 0, fixed = true);
  Real h = z - ground;
equation
  der(z) = v;
  der(v) = -9.8;
  when z <= ground then
    reinit(v, -e*pre(v));
  end when;
end RestsWithEverySolver;
