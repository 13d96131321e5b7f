// reference: closed form, the bounces pile up at 17/3 sqrt(2 / 9.81) = 2.5586
// run: --tstop 4
// expect: flying at 2.5 = 1 +- 0
// expect: flying at 2.6 = 0 +- 0
// expect: h at end = 0 +- 1e-6
// expect: stderr lacks Zeno
model MissedBounceEndsFlight "The model itself notices the bounce that does not leave the floor"
  parameter Real e = 0.7;
  Real h(start = 1, fixed = true);
  Real v(start = 0, fixed = true);
  Boolean down = h <= 0;
  Boolean flying(start = true, fixed = true);
  discrete Real rebound(start = 0, fixed = true);
equation
  der(h) = v;
  der(v) = if flying then -9.81 else 0;
  when {down and v <= 0, down} then
    rebound = if edge(down) then -e * pre(v) else 0;
    flying = rebound > 0;
    reinit(v, rebound);
  end when;
end MissedBounceEndsFlight;
