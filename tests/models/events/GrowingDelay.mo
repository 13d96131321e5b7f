// reference: closed form; the delay always reads from before the start, so x = 1 - 0.01 t
// run: --tstop 100 --stats
// expect: x at end = 0 +- 1e-9
// expect: stderr has \nsteps: +\d{1,3}\n
model GrowingDelay "A delay that keeps reading just before the start does not keep the steps short"
  Real x(start = 1, fixed = true);
equation
  der(x) = -0.01 * delay(x, time + 1e-3, 1000);
end GrowingDelay;
