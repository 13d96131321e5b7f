// reference: closed form. In flight the gap is (1 - t)^3 + d (1 - t) - c (1 - t)^2, so the ball
//   lands at t = 1 at the low speed d. Its acceleration -2 c - 6 (t - 1) then presses it for ever.
// run: --tstop 2
// expect: gap at end = 0 +- 1e-6
// expect: min gap >= -1e-6
// run: --tstop 2 --solver bdf --tolerance 1e-10
// expect: gap at end = 0 +- 1e-6
// expect: min gap >= -1e-6
model GentleLanding "A plastic impact at a low speed, on a floor that accelerates"
  parameter Real d = 0.003, c = 0.1;
  Real floor = c*(1 - time)^2 - (1 - time)^3, gap = h - floor;
  Real h(start = d, fixed = true), v(start = -d, fixed = true);
equation
  der(h) = v;
  der(v) = 0;
  when gap <= 0 then
    reinit(v, der(floor));
  end when;
end GentleLanding;
