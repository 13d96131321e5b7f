// reference: the definition of each signal.
// run: --tstop 3 --interval 0.125
// expect: level.y at 0 = 3 +- 0
// expect: step.y at 0.5 = 1 +- 0
// expect: step.y at 1.5 = 3 +- 0
// expect: ramp.y at 0.5 = 0 +- 0
// expect: ramp.y at 1.5 = 1 +- 1e-12
// expect: ramp.y at 3 = 4 +- 1e-12
// expect: sine.y at 0.5 = 0 +- 0
// expect: sine.y at 1.25 = 1.91909926 +- 1e-09
// expect: pulse.y at 0.25 = 0 +- 0
// expect: pulse.y at 0.625 = 5 +- 0
// expect: pulse.y at 0.875 = 0 +- 0
// expect: pulse.y at 1.625 = 5 +- 0
// expect: early.y at 0.125 = 1 +- 0
// expect: early.y at 0.5 = 0 +- 0
// expect: early.y at 0.875 = 1 +- 0
// expect: gain.y at 1.5 = -2 +- 1e-12
// expect: difference.y at 1.5 = 2 +- 1e-12
// expect: limiter.y at 0 = 1 +- 0
// expect: limiter.y at 1.75 = 1.5 +- 1e-12
// expect: limiter.y at 2.5 = 2 +- 0
// expect: integrator.y at 3 = 8 +- 0.0001
// expect: key.y at 1 = 0 +- 0
// expect: stderr lacks warning
// run: --tstop 1 --set key.held=true
// expect: key.y at 1 = 1 +- 0
// expect: stderr lacks warning
model Sources "The sources, and the blocks without a memory of their own shape"
  import Std.Blocks.*;
  Constant level(k = 3);
  Step step(offset = 1, height = 2, startTime = 1);
  Ramp ramp(height = 4, duration = 2, startTime = 1);
  Sine sine(amplitude = 2, f = 0.5, phase = 0.5, startTime = 1);
  Pulse pulse(height = 5, duty = 0.25, startTime = 0.5), early(startTime = -2.25);
  Gain gain(k = -2);
  Add difference(k2 = -1);
  Limiter limiter(yMin = 1, yMax = 2);
  Integrator integrator(k = 2);
  Keyboard key(key = "up");
equation
  connect(ramp.y, gain.u);
  connect(step.y, difference.u1);
  connect(ramp.y, difference.u2);
  connect(ramp.y, limiter.u);
  connect(ramp.y, integrator.u);
end Sources;
