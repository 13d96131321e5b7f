// reference: closed form. Friction holds the block at the stop until the pull is 1 at t = 8, and then
//   x = 1 - (t - 8)^3 / 6.
// run: --tstop 9 --tolerance 1e-8
// expect: x at 4 = 1 +- 1e-7
// expect: x at 7.9 = 1 +- 1e-7
// expect: x at end = 0.833333333 +- 1e-5
// expect: max x <= 1.000001
model BlockAtStop "Contact and dry friction on the same body"
  Real x(start = 0, fixed = true), v(start = 0, fixed = true);
equation
  der(x) = v;
  der(v) = 7 - time - (if v > 0 then 1 else -1);
  when x >= 1 then
    reinit(v, -0.5*pre(v));
  end when;
end BlockAtStop;
