// reference: closed form. The impacts lose speed, so the blocks end at rest on each other.
// run: --tstop 5 --set e=0.5 --set lead=0.1 --solver bdf --tolerance 1e-7
// expect: y[5] at end = 1.2 +- 1e-6
// expect: min room >= -1e-6
// run: --tstop 5 --set e=0.5 --set lead=0.1 --set base=1000 --solver adams --tolerance 1e-7
// expect: y[5] at end = 1001.2 +- 1e-5
// expect: min room >= -1e-5
// run: --tstop 5 --set e=0 --set base=1000 --tolerance 1e-11
// expect: y[5] at end = 1001.2 +- 1e-6
// expect: min room >= -1e-6
model FiveBlocks "No block sinks into another, though rounding and projections change their relations"
  parameter Integer n = 5;
  parameter Real e = 0.1, lead = 0, base = 0;
  Real y[n](start = {base + 0.3*(i - 1) + lead*i*i for i in 1:n}, each fixed = true);
  Real v[n](each start = 0, each fixed = true);
  Real room = min(y[1] - base, min({y[i+1] - y[i] - 0.3 for i in 1:n-1}));
equation
  der(y) = v;
  der(v) = fill(-10, n);
  when y[1] <= base then
    reinit(v[1], -e*pre(v[1]));
  elsewhen y[2] - y[1] <= 0.3 then
    reinit(v[1], pre(v[1]) + (1+e)/2*(pre(v[2]) - pre(v[1])));
    reinit(v[2], pre(v[2]) - (1+e)/2*(pre(v[2]) - pre(v[1])));
  elsewhen y[3] - y[2] <= 0.3 then
    reinit(v[2], pre(v[2]) + (1+e)/2*(pre(v[3]) - pre(v[2])));
    reinit(v[3], pre(v[3]) - (1+e)/2*(pre(v[3]) - pre(v[2])));
  elsewhen y[4] - y[3] <= 0.3 then
    reinit(v[3], pre(v[3]) + (1+e)/2*(pre(v[4]) - pre(v[3])));
    reinit(v[4], pre(v[4]) - (1+e)/2*(pre(v[4]) - pre(v[3])));
  elsewhen y[5] - y[4] <= 0.3 then
    reinit(v[4], pre(v[4]) + (1+e)/2*(pre(v[5]) - pre(v[4])));
    reinit(v[5], pre(v[5]) - (1+e)/2*(pre(v[5]) - pre(v[4])));
  end when;
end FiveBlocks;
