// reference: by hand
// run:
// expect: plain at end = 126 +- 0
// expect: named at end = 159 +- 0
// expect: overridden at end = 127 +- 0
model Defaults "Named arguments, and defaults that read other inputs in any order"
  function digits
    input Real a;
    input Real c = b + 4;
    input Real b = 2*a;
    output Real y = 100*a + 10*b + c;
  end digits;
  Real plain = digits(time);
  Real named = digits(b = 5, a = time);
  Real overridden = digits(time, 7);
end Defaults;
