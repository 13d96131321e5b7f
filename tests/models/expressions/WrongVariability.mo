// run:
// expect: exit 1
// expect: stderr has 'pre' takes a discrete variable
// expect: stderr has 'sample' must be parameter expressions
// expect: stderr has delay that is not a parameter expression needs a limit
// expect: stderr has must be known before the simulation, but depends on 'n'
model WrongVariability "Operators that need a value to stand still say so"
  Integer n = integer(time);
  Real x = time;
  Real a, c, d;
  Boolean b;
equation
  a = pre(x);
  b = sample(x, 1);
  c = delay(x, x/2);
  d = sum(ones(n));
end WrongVariability;
