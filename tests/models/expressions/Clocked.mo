// run:
// expect: exit 4
// expect: stderr has clocks.*'previous'
model Clocked "Clock operators are refused by name"
  Real x;
equation
  x = previous(x) + 1;
end Clocked;
