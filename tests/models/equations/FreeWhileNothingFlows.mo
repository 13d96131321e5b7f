// reference: closed form, h is 5 wherever the flow is not zero
// run: --tstop 1
// expect: h at end = 5 +- 1e-9
// expect: stderr has warning.*free
model FreeWhileNothingFlows "A linear loop that is singular only for a while runs on, with a warning"
  Real m = max(0, time - 0.5);
  Real h(start = 5), w(start = 1);
equation
  m * h + m * w = 6 * m;
  m * h - m * w = 4 * m;
end FreeWhileNothingFlows;
