// reference: closed form, read off the equations
// run:
// expect: y at end = 2 +- 1e-6
// expect: stderr has warning: .*'k' has no value
// run: --strict
// expect: exit 1
model ConstantFromStart "A constant has only a start value"
  constant Real k(start = 2);
  Real y = k;
end ConstantFromStart;
