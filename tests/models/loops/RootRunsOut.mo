// reference: closed form; the left side is never negative, so there is no solution after time 0.5
// run:
// expect: exit 3
// expect: stderr has at time 0\.(5|4999)
model RootRunsOut "The edge of the domain is no solution, although Newton's correction vanishes there"
  Real x(start = 1);
equation
  x^0.3 + x = 0.5 - time;
end RootRunsOut;
