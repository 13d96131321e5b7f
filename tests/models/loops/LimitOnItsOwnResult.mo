// reference: closed form; y = min(1, 2 sin(t)), and x integrates sin(t) except while it would rise
//   between the times 1 and 5, so x(4) = 1 - cos(1) - (1 + cos(4))
// run: --tstop 4 --interval 0.5
// expect: y at 0.5 = 0.95885108 +- 1e-7
// expect: y at 2 = 1 +- 0
// expect: y at 3 = 0.28224002 +- 1e-7
// expect: x at 3 = 0.45969769 +- 1e-5
// expect: x at end = 0.11334131 +- 1e-5
// expect: stderr has warning: .*read as a limit
model LimitOnItsOwnResult "The limiting branch holds for as long as the other would pass the limit"
  Real u = 2*sin(time), y;
  Real x(start = 0, fixed = true);
  Boolean is_frozen = time > 1 and time < 5 and der(x) > 0;
equation
  y = if y > 1 then 1 else u;
  der(x) = if is_frozen then 0 else u/2;
end LimitOnItsOwnResult;
