// reference: closed form, a parabola after each of the events at 4, 8, 12 and 16
// run: --tstop 17 --interval 0.1 --tolerance 1e-8
// expect: der(v) at 3.5 = 0 +- 1e-9
// expect: h at 4.5 = 1.25 +- 1e-5
// expect: h at 8.2 = 0.2 +- 1e-5
// expect: h at 11 = 0 +- 1e-9
// expect: h at 12.2 = 0.8 +- 1e-5
// expect: h at 15.9 = 0 +- 1e-9
// expect: h at end = -5 +- 1e-5
model Kicked "Events end a contact: a kick up, a kick down, a lift, and a floor that gives way"
  Real h(start = 5, fixed = true), v(start = 0, fixed = true);
  discrete Real rebound(start = 0, fixed = true);
equation
  der(h) = v;
  der(v) = -10;
  when h <= 0 and time < 16 then
    rebound = -0.5*pre(v);
    reinit(v, rebound);
  elsewhen time > 4 then
    rebound = 0;
    reinit(v, 5);
  elsewhen time > 8 then
    rebound = 0;
    reinit(v, -4);
  elsewhen time > 12 then
    rebound = 0;
    reinit(h, 1);
  end when;
end Kicked;
