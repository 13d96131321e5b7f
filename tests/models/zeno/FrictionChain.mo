// reference: closed form. The n boxes move as one until the pull of t newtons on the top box exceeds the
//   floor's friction of 3. Then each has the acceleration (t - 3) / 6, and the top one slips when
//   t - (t - 3) / 6 = 8, at t = 9. After that the others gain (8 - 3) / 5 each second, and it t - 8.
// run: --tstop 10
// expect: v[6] at 2.8 = 0 +- 1e-9
// expect: friction[3] at 2.8 = 2.8 +- 1e-7
// expect: v[1] at 8 = 2.083333333 +- 1e-5
// expect: v[6] at 8 = 2.083333333 +- 1e-5
// expect: v[1] at end = 4 +- 1e-5
// expect: v[6] at end = 4.5 +- 1e-5
model FrictionChain "Six boxes on each other stick and slip together"
  parameter Real grip[6] = {3, 9, 9, 9, 9, 8};
  Real v[6](start = {0.1, -0.2, 0.3, 0, 0.2, -0.1}, each fixed = true);
  Real slip[6] = v - cat(1, {0}, v[1:5]);
  Real friction[6] = {if slip[i] > 0 then grip[i] else -grip[i] for i in 1:6};
equation
  der(v) = cat(1, friction[2:6], {time}) - friction;
end FrictionChain;
