// reference: 3, 4, 5; 24 = 0.75 * 2^5; "four" has four letters
// run: --tstop 1
// expect: side at 1 = 5 +- 1e-12
// expect: fraction at 1 = 0.75 +- 0
// expect: exponent at 1 = 5 +- 0
// expect: letters at 1 = 4 +- 0
model MathLibrary "The C library needs no annotation"
  function hypot
    input Real a, b;
    output Real c;
  external "C";
  end hypot;
  function split
    input Real x;
    output Real fraction;
    output Integer exponent;
  external "C" fraction = frexp(x, exponent) annotation(Library = "m");
  end split;
  function length
    input String text;
    output Integer n;
  external "C" n = strlen(text) annotation(Include = "#include <string.h>");
  end length;
  Real side = hypot(3*time, 4);
  Real fraction;
  Integer exponent;
  Integer letters = length("four");
equation
  (fraction, exponent) = split(24);
end MathLibrary;
