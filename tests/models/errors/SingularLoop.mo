// run:
// expect: exit 3
// expect: stderr has SingularLoop\.mo:(8|9):.*singular
model SingularLoop "Two equations that say the same for these parameters do not give arbitrary values"
  parameter Real k = 2;
  Real x, y;
equation
  k * x + k * y = 2 * time;
  k * k * x + 4 * y = 4 * time;
end SingularLoop;
