// reference: closed form, q = 1e-14 (sin(t) - t cos(t)) / 2
// run: --tstop 10
// expect: q at end = 3.9233470899e-14 +- 2e-17
model TinyFromRest "States that start at zero and stay tiny take their scale from the run"
  Real q(start = 0, fixed = true);
  Real i(start = 0, fixed = true);
equation
  der(q) = i;
  der(i) = 1e-14 * sin(time) - q;
end TinyFromRest;
