// run:
// expect: exit 4
// expect: stderr has DerivativeOfDelay\.mo:6:.*does not support.*delay
model DerivativeOfDelay "A legal derivative that cannot be formed is refused by name"
  Real x, v = der(x);
  Real y = delay(time^2, 0.1), slope = der(y);
equation
  der(v) = -x;
end DerivativeOfDelay;
