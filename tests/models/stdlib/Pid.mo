// reference: closed form. On a ramp, y = 2 t + 3 t^2/2 + 4 (1 - exp(-t/Tf)). At its limit the integral of
//   `held` settles at 1.5, where unchecked it would reach 10, so y leaves the limit as the error turns.
// run: --tstop 11 --interval 0.1 --tolerance 1e-9
// expect: filtered.y at 0.1 = 2.743482235 +- 1e-06
// expect: filtered.y at 2 = 14 +- 1e-05
// expect: measured.y at 0 = 4 +- 1e-09
// expect: measured.y at 2 = 14 +- 1e-05
// expect: held.y at 0.5 = 1.5 +- 1e-06
// expect: held.y at 5 = 2 +- 0
// expect: held.integral at 2 = 1.432332358 +- 1e-06
// expect: held.y at 10.5 = 0 +- 1e-05
// expect: proportional.y at 9 = 2 +- 0
// expect: proportional.y at 10.5 = -2 +- 0
// expect: proportional.integral at 11 = 0 +- 0
// expect: stderr lacks warning
model Pid
  import Std.Blocks.*;
  PID filtered(kp = 2, ki = 3, kd = 4, Tf = 0.1, u = time);
  PID measured(kp = 2, ki = 3, kd = 4, rateIsMeasured = true, u = time);
  Constant rate(k = 1);
  PID held(ki = 1, yMax = 2, Tt = 0.5, u = if time < 10 then 1 else -1);
  PID proportional(kp = 5, yMax = 2, u = held.u);
equation
  connect(rate.y, measured.rate);
end Pid;
