// reference: closed form. The block rides the belt until the spring pulls with 2, at t = 4. Then
//   x = 1 + cos(s) + 0.5 sin(s) with s = t - 4, until v = 0.5 again at s = 2 pi - 2 atan(2), where
//   x = 0. So a cycle lasts 8.068887872 s.
// run: --tstop 20 --interval 0.1 --tolerance 1e-8
// expect: x at 3.9 = 1.95 +- 1e-7
// expect: x at 6 = 1.038501877 +- 1e-4
// expect: x at 11 = 1.465556064 +- 1e-4
// expect: x at end = 1.931112128 +- 1e-4
// expect: v at end = 0.5 +- 1e-12
model BeltWithStiction "Stick and slip, by an if-equation with a branch for no slip"
  Real x(start = 0, fixed = true), v(start = 0.5, fixed = true), friction;
  Real slip = v - 0.5;
equation
  der(x) = v;
  der(v) = friction - x;
  if slip < 0 then
    friction = 1;
  elseif slip <= 0 then
    friction = if abs(x) < 2 then x else 2*sign(x);
  else
    friction = -1;
  end if;
end BeltWithStiction;
