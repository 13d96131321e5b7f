// reference: closed form; each ramp ends at its bound, to one unit in the last place
// run: --tstop 1
// expect: x[1] at end = 0.7 +- 1.2e-16
// expect: x[2] at end = 477465.3 +- 6e-11
// expect: x[3] at end = 123.456 +- 1.5e-14
model RampToItsBound "A table or a medium may end just where a ramp does"
  parameter Real bounds[3] = {0.7, 477465.3, 123.456};
  Real x[3](each start = 0, each fixed = true);
equation
  der(x) = bounds;
end RampToItsBound;
