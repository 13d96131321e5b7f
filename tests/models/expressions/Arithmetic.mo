// reference: by hand
// run:
// expect: signed at end = -9 +- 0
// expect: quotient at end = 3.5 +- 0
// expect: truncated at end = -3 +- 0
// expect: wrapped at end = 1 +- 0
// expect: left at end = -1 +- 0
// expect: chain at end = 4 +- 0
// expect: angle at end = 2.356194490192345 +- 1e-14
model Arithmetic "Precedence, and the three ways to divide"
  Real signed = -3^2;
  Real quotient = 7/2;
  Integer truncated = div(-7, 2);
  Integer wrapped = mod(-7, 2);
  Integer left = rem(-7, 2);
  Integer chain = 10 - 3 - 4 + 1;
  Real angle = atan2(time, -time);
end Arithmetic;
