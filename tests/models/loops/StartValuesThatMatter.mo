// reference: a square is never negative
// run:
// expect: exit 3
// expect: stderr has the start value of 'x' matters: the search began from 7
// expect: stderr lacks the start value of 'y'
model StartValuesThatMatter
  Real x(start = 7), y;
equation
  y = x^2 + 1;
  y + x^4 = 0;
end StartValuesThatMatter;
