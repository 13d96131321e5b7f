// reference: closed form, the path from the simplified solution 9 ends at the root 3 pi
// run: --tstop 1
// expect: x at 0 = 9.4247779608 +- 1e-8
model HomotopyPicksTheRoot "Initialisation follows the homotopy, not the start value"
  Real x(start = 0.1);
equation
  0 = homotopy(-sin(x), x - 9);
end HomotopyPicksTheRoot;
