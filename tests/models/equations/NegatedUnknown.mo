// reference: closed form; b and c are true until 0.5, d from then on
// run:
// expect: b at 0.25 = 1 +- 0
// expect: b at end = 0 +- 0
// expect: c at 0.25 = 1 +- 0
// expect: c at end = 0 +- 0
// expect: d[12] at 0.25 = 0 +- 0
// expect: d[12] at end = 1 +- 0
model NegatedUnknown "A Boolean equation is solved through 'not', on either side"
  Boolean a = time > 0.5;
  Boolean b, c, d[12];
equation
  not b = a;
  not b = not c;
  fill(c, 12) = not d;
end NegatedUnknown;
