// reference: closed form. The tray's acceleration stays below the static friction, so once the box has
//   caught up, v = 2.5 sin(t) until the kick at 20 s; after it v falls by 2 each second.
// run: --tstop 21 --interval 0.1
// expect: v at 19 = 0.374693024 +- 1e-4
// expect: v at end = 8 +- 1e-5
// expect: slips at end = 1 +- 0
// run: --tstop 21 --interval 0.1 --solver bdf
// expect: v at 19 = 0.374693024 +- 1e-4
// expect: slips at end = 1 +- 0
model StuckOnShaker "The integrator's drift does not end sticking on a surface that moves, but a kick does"
  Real v(start = 1, fixed = true);
  Real tray = 2.5*sin(time), slip = v - tray;
  Integer slips(start = 0, fixed = true);
equation
  der(v) = if slip > 0 then -2 elseif slip < 0 then 2 else max(-3, min(3, der(tray)));
  when time > 20 then
    reinit(v, 10);
  end when;
  when time > 1 and (slip > 0 or slip < 0) then
    slips = pre(slips) + 1;
  end when;
end StuckOnShaker;
