// reference: made to fit x = 3 and y = 0.5
// run:
// expect: x at end = 3 +- 1e-9
// expect: y at end = 0.5 +- 1e-9
model StartOfInnerVariable "The guess for x alone puts y far outside the domain of asin"
  Real x(start = 2.9), y(start = 0.4);
equation
  y = 1000*x^2 - 8999.5;
  asin(y) + log(x) = asin(0.5) + log(3);
end StartOfInnerVariable;
