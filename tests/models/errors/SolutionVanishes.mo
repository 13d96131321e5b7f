// reference: closed form, x^2 + x = 1 - t has no real solution after 1.25
// run: --tstop 2
// expect: exit 3
// expect: stderr has SolutionVanishes\.mo:10:.*no solution.*'x'.*1\.2[45]
// expect: x at 1 = 0 +- 1e-8
// expect: time at end = 1.25 +- 1e-4
model SolutionVanishes "A nonlinear equation loses its solution: the time, variable and line are given"
  Real x(start = 1);
equation
  x ^ 2 + x = 1 - time;
end SolutionVanishes;
