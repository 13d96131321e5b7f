// reference: closed form; the body sticks from t = 1.068498 until the pull reaches 1.5 at t = 12.5,
//   and then v = 0.06 (t^2 - 12.5^2) - (t - 12.5)
// run: --tstop 14 --interval 0.5
// expect: v at 7 = 0 +- 1e-8
// expect: v at 12 = 0 +- 1e-8
// expect: v at end = 0.885 +- 1e-4
model StictionByMagnitude
  Real v(start = 1, fixed = true), pull = 0.12*time;
equation
  der(v) = if abs(v) > 0 then pull - sign(v) elseif pull > 1.5 then pull - 1 else 0;
end StictionByMagnitude;
