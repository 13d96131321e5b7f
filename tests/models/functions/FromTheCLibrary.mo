// reference: closed form, cbrt(27) = 3, 48 = 0.75 * 2^6, atan2(1, 1) = pi / 4
// run:
// expect: root at end = 3 +- 1e-12
// expect: fraction at end = 0.75 +- 0
// expect: exponent at end = 6 +- 0
// expect: angle at end = 0.785398163397448 +- 1e-12
model FromTheCLibrary
  pure function cbrt
    input Real x;
    output Real y;
  external "C";
  end cbrt;
  pure function split
    input Real x;
    output Real fraction;
    output Integer exponent;
  external "C" fraction = frexp(x, exponent);
  end split;
  function turned
    input Real x, y;
    output Real angle;
  external "builtin" angle = atan2(y, x);
  end turned;
  Real root = cbrt(27*time);
  Real angle = turned(1, time);
  Real fraction;
  Integer exponent;
equation
  (fraction, exponent) = split(48);
end FromTheCLibrary;
