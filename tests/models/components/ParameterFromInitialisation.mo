// reference: k = 4 makes x steady at 2, and chooses the first branch
// run:
// expect: y at end = 4 +- 1e-9
model ParameterFromInitialisation "An if-equation may wait for a parameter with fixed = false"
  parameter Real k(fixed = false);
  Real x(start = 2, fixed = true);
  Real y;
initial equation
  der(x) = 0;
equation
  der(x) = k - 2*x;
  if k > 3 then
    y = k;
  else
    y = 0;
  end if;
end ParameterFromInitialisation;
