// reference: closed form; 11 rows on the grid, and two at the one impact, at 1
// run: --tstop 1.5 --interval 0.15
// expect: rows = 13
// expect: h at end = 2.75 +- 1e-4
model QuietEventsHaveNoRows "Leaving the floor and an idle tick change nothing, and add no rows"
  Real h(start = 5, fixed = true);
  Real v(start = 0, fixed = true);
  Integer same(start = 1, fixed = true);
equation
  der(h) = v;
  der(v) = -10;
  when h <= 0 then
    reinit(v, -0.8 * pre(v));
  end when;
  when sample(0.01, 0.07) then
    same = pre(same);
  end when;
end QuietEventsHaveNoRows;
