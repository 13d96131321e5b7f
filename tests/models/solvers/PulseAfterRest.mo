// reference: closed form, the Gaussian's area is 0.3 sqrt(pi)
// run: --tstop 50
// expect: area at end = 1.5317361553 +- 1e-4
model PulseAfterRest "A smooth pulse makes no event, and is still not stepped over"
  Real area(start = 1, fixed = true);
equation
  der(area) = exp(-((time - 31) / 0.3) ^ 2);
end PulseAfterRest;
