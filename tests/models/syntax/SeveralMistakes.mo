// run:
// expect: exit 1
// expect: stderr has :7:\d+: error: a number has a decimal point
// expect: stderr has :10:\d+: error: Modelica has no '\*\*'
// expect: stderr has :11:\d+: error: 'end Several' does not match
model SeveralMistakes "One run reports them all"
  parameter Real k = 0,5;
  Real x(start = 1, fixed = true);
equation
  der(x) = -k * x**2;
end Several;
