// reference: closed form; the resets end at time 21, where x = 0, and then
//   x = 50 (t - 21.1 + 0.1 exp(10 (21 - t)))
// run: --tstop 22
// expect: x at end = 45.000227 +- 1e-3
// run: --tstop 22 --tolerance 1e-6
// expect: x at end = 45.000227 +- 1e-3
model LagWithLimits "Its resets pile up as the input passes the limit, and then end by themselves"
  Real u = if time < 20 then 5 else 50*(time - 21);
  Real x(start = 5, fixed = true);
equation
  0.1*der(x) = u - x;
  when x > 1e6 and u - x < 0 then
    reinit(x, 1e6);
  elsewhen x < 0 and u - x > 0 then
    reinit(x, 0);
  end when;
end LagWithLimits;
