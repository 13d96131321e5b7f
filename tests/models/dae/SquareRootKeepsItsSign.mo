// reference: closed form, low = -sqrt(4 + 5*t) and high = sqrt(2 + 2.5*t); the area is the integral of low
// run: --tstop 1 --tolerance 1e-8
// expect: low at end = -3 +- 1e-12
// expect: high at end = 2.1213203436 +- 1e-9
// expect: area at end = -2.5333333333 +- 1e-6
model SquareRootKeepsItsSign "An unknown that occurs only squared is solved in closed form, on the branch where it began"
  Real low(start = -1), high(start = 1);
  Real area(start = 0, fixed = true);
equation
  low^2 = 4 + 5*time;
  2*(high*high) - 5*time = 4;
  der(area) = low;
end SquareRootKeepsItsSign;
