// reference: closed form. The pull on the top block passes its weight at 8, and it rises by
//   10 (t - 8)^3 / 6 alone; the push on the bottom one lifts all that is left from 9 on.
// run: --tstop 9.5 --tolerance 1e-8
// expect: y[1] at 7 = 0 +- 1e-7
// expect: y[2] at 7 = 1 +- 1e-7
// expect: y[3] at 7 = 2 +- 1e-7
// expect: v[3] at 7 = 0 +- 1e-7
// expect: y[3] at end = 7.625 +- 1e-4
// expect: y[1] at end = 0.0416666667 +- 1e-5
// expect: y[2] at end = 1.0416666667 +- 1e-5
// expect: min y[1] >= -1e-6
// expect: min room >= -1e-6
// run: --tstop 9.5 --set e=0
// expect: y[3] at end = 7.625 +- 1e-3
// expect: y[2] at end = 1.0416666667 +- 1e-4
// expect: min room >= -1e-6
// run: --tstop 9.5 --set e=0.1 --set lead=0 --solver adams
// expect: y[3] at end = 7.625 +- 1e-3
// expect: y[2] at end = 1.0416666667 +- 1e-4
// expect: min room >= -1e-6
// run: --tstop 9.5 --set e=0.1 --set lead=0 --solver adams --tolerance 1e-5
// expect: y[3] at end = 7.625 +- 1e-3
// expect: y[2] at end = 1.0416666667 +- 1e-4
// expect: min room >= -1e-6
// run: --tstop 9.5 --set e=0.05 --set lead=1e-12 --tolerance 1e-12
// expect: y[3] at end = 7.625 +- 1e-6
// expect: min room >= -1e-6
model Stack "Blocks come to rest on each other, and each contact bears what lies above it"
  parameter Real e = 0.5, lead = 0.5;
  parameter Real m[3] = {2, 3, 1};
  Real y[3](start = {0, 1, 2} + lead*{1, 2, 4}, each fixed = true);
  Real v[3](each start = 0, each fixed = true);
  Real room = min(y[2] - y[1], y[3] - y[2]) - 1;
  Real force[3] = {if time > 7 then 50 + 10*(time - 9) else 0, 0, if time > 7 then 10*(time - 7) else 0};
equation
  der(y) = v;
  m .* der(v) = force - 10*m;
  when y[1] <= 0 then
    reinit(v[1], -e*pre(v[1]));
  elsewhen y[2] - y[1] <= 1 then
    reinit(v[1], pre(v[1]) + (1 + e)*m[2]/(m[1] + m[2])*(pre(v[2]) - pre(v[1])));
    reinit(v[2], pre(v[2]) - (1 + e)*m[1]/(m[1] + m[2])*(pre(v[2]) - pre(v[1])));
  elsewhen y[3] - y[2] <= 1 then
    reinit(v[2], pre(v[2]) + (1 + e)*m[3]/(m[2] + m[3])*(pre(v[3]) - pre(v[2])));
    reinit(v[3], pre(v[3]) - (1 + e)*m[2]/(m[2] + m[3])*(pre(v[3]) - pre(v[2])));
  end when;
end Stack;
