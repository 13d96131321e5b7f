// reference: closed form; u never reaches the upper threshold, so the heater stays off and x = t
// run: --tstop 100.01
// expect: x at end = 100.01 +- 1e-6
// expect: max on <= 0
model IdleThreshold "Rapid events at the threshold that a hysteresis does not wait for are no Zeno point"
  Real x(start = 0, fixed = true);
  Real ripple(start = -1e-10, fixed = true);
  Real u = 20 + ripple;
  discrete Real slope(start = 0, fixed = true);
  Boolean on(start = false, fixed = true);
equation
  when sample(100, 2e-5) and time < 100.005 then
    slope = if ripple < 0 then 1e-5 else -1e-5;
  elsewhen time > 100.005 then
    slope = 0;
  end when;
  der(ripple) = slope;
  on = u > 21 or pre(on) and u > 20;
  der(x) = if on then -1 else 1;
end IdleThreshold;
