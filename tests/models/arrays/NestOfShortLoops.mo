// reference: closed form
// run: --vars x[1,2,3,4,5]
// expect: x[1,2,3,4,5] at end = 20 +- 1e-12
model NestOfShortLoops "The inner loops stay loops once the outer ones have made many copies"
  Real x[5, 5, 5, 5, 5];
equation
  for a in 1:5, b in 1:5, c in 1:5, d in 1:5, e in 1:5 loop
    x[a, b, c, d, e] = time * (a + b + c + d + 2 * e);
  end for;
end NestOfShortLoops;
