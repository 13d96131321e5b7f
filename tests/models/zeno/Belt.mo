// reference: closed form. It rides the belt until the spring's force is 1 at t = 2, and then swings:
//   x = 1 + 0.5 sin(t - 2).
// run: --tstop 5 --tolerance 1e-8
// expect: v at 1 = 0.5 +- 1e-9
// expect: friction at 1 = 0.5 +- 1e-7
// expect: x at end = 1.070560004 +- 1e-5
// expect: stderr has note.*sliding
// run: --tstop 5 --solver rk4
// expect: x at end = 1.070560004 +- 1e-5
model Belt "Dry friction holds a block on a moving belt, from the start"
  Real x(start = 0, fixed = true), v(start = 0.5, fixed = true);
  Real friction;
equation
  der(x) = v;
  der(v) = friction - x;
  if v > 0.5 then
    friction = -1;
  elseif (v - 0.5)/(1 + x^2) < 0 then
    friction = 1;
  else
    friction = 0;
  end if;
end Belt;
