// reference: closed form; the impacts pile up at sqrt(2/9.81) (1 + 0.6)/(1 - 0.6) = 1.806 s
// run: --tstop 3 --solver bdf --tolerance 1e-6
// expect: gap at end = 0 +- 1e-3
// run: --tstop 3 --solver ida --tolerance 1e-6
// expect: gap at end = 0 +- 1e-3
model FloorFarFromOrigin "The tolerance of the height is far larger than the late bounces"
  Real floor = -2000 - 50*time, gap = h - floor;
  Real h(start = -1999, fixed = true), v(start = -50, fixed = true);
equation
  der(h) = v;
  der(v) = -9.81;
  when h <= floor then
    reinit(v, -50 - 0.6*(pre(v) + 50));
  end when;
end FloorFarFromOrigin;
