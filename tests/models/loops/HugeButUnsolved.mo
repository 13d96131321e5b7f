// reference: the left side of the second equation is positive
// run:
// expect: exit 3
// expect: stderr has no solution was found for 'x' and 'y' at the start
model HugeButUnsolved "A correction that is small beside a huge inner variable is not enough"
  Real x(start = 300), y;
equation
  y = exp(x);
  y + x^2 + 1 = 0;
end HugeButUnsolved;
