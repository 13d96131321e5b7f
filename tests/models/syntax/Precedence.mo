// reference: by hand, from the table of precedences in section 3.2 of the specification
// run: --tstop 1
// expect: negated at end = -9 +- 0
// expect: quotient at end = 6 +- 0
// expect: difference at end = -4 +- 0
// expect: logic at end = 1 +- 0
// expect: short at end = 1 +- 0
model Precedence "Operators group as the specification says"
  Real a = 3 * time;
  Real negated = -a^2;
  Real quotient = 12 / 6 * a;
  Real difference = 1 - 2 - a;
  Boolean logic = a > 2 or a > 4 and not a > 1;
  Boolean short;
equation
  short = if a > 2;
end Precedence;
