// reference: closed form; x = 0 while the right side is zero, and x = 1 where it is 2
// run: --tstop 3
// expect: x at 0.75 = 0 +- 1e-9
// expect: x at end = 1 +- 1e-9
model RootRestsAtZero "A solution at the edge of the domain is accepted, and left again"
  Real x(start = 1);
equation
  sqrt(x) + x = max(0, 0.5 - time) + max(0, time - 1);
end RootRestsAtZero;
