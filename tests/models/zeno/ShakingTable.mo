// reference: closed form. In each period the table drops away where 12.5 sin(5 t) = 10, the ball
//   flies on a parabola, and it is at rest on the table again well before the next.
// run: --tstop 10 --interval 0.01 --tolerance 1e-8
// expect: h at 8 = 0.434726369 +- 1e-5
// expect: gap at 8.7 = 0 +- 1e-8
// expect: min gap >= -1e-6
// expect: departures at end = 8 +- 0
// run: --tstop 10 --interval 0.01 
// expect: h at 8 = 0.434726369 +- 1e-3
// expect: gap at 8.7 = 0 +- 1e-8
// expect: min gap >= -1e-6
// expect: departures at end = 8 +- 0
// run: --tstop 10 --interval 0.01 --solver ida --set e=0.2
// expect: h at 8 = 0.434726369 +- 1e-3
// expect: gap at 8.7 = 0 +- 1e-8
// expect: min gap >= -1e-6
// run: --tstop 10 --interval 0.01 --solver rk4 --set e=0.2
// expect: h at 8 = 0.434726369 +- 1e-5
// expect: gap at 8.7 = 0 +- 1e-8
// expect: min gap >= -1e-6
// run: --tstop 10 --interval 0.01 --solver euler
// expect: h at 8 = 0.434726369 +- 2e-2
// expect: gap at 8.7 = 0 +- 1e-8
// expect: min gap >= -1e-6
// run: --tstop 10 --interval 0.01 --tolerance 1e-12
// expect: h at 8 = 0.434726369 +- 1e-7
// expect: gap at 8.7 = 0 +- 1e-8
// expect: min gap >= -1e-6
// run: --tstop 10 --interval 0.01 --tolerance 1e-3
// expect: h at 8 = 0.434726369 +- 5e-2
// expect: gap at 8.7 = 0 +- 1e-8
// expect: min gap >= -1e-6
model ShakingTable "A ball rides a moving floor, and is thrown off it in each period"
  parameter Real e = 0;
  Real table = 0.5*sin(5*time), gap = h - table;
  Real h(start = 0, fixed = true), v(start = 2.5, fixed = true);
  Integer departures(start = 0, fixed = true);
equation
  der(h) = v;
  der(v) = -10;
  when gap <= 0 then
    reinit(v, der(table) - e*(pre(v) - der(table)));
  end when;
  when not gap <= 0 then
    departures = pre(departures) + 1;
  end when;
end ShakingTable;
