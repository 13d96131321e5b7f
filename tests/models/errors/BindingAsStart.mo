// reference: specification 4.4.2; a binding is an equation
// run:
// expect: exit 1
// expect: stderr has the first value of 'x' is given by \(start
// expect: stderr has 'k' cannot change
model BindingAsStart "Two ways to set a value that a programmer expects to work"
  parameter Real k = 1;
  Real x = 1;
equation
  k = 2;
  der(x) = -k * x;
end BindingAsStart;
