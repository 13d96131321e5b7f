// reference: closed form, read off the equations
// run:
// expect: y at end = 183 +- 1e-6
// expect: stderr has warning: .*must be Integer
// expect: stderr has warning: .*must be Gear
// expect: stderr has warning: .*compared with an Integer
// run: --strict
// expect: exit 1
model WholeNumbers "Reals stand for Integers, and Integers for literals"
  type Gear = enumeration(low, middle, high);
  parameter Integer n = 6, half = n/2, cube = 2^3;
  parameter Gear gear = 2;
  Real y = sum(ones(half)) + 10*cube + (if gear == Gear.middle and 3 > gear then 100 else 0);
end WholeNumbers;
