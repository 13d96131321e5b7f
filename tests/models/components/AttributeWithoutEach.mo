// run: --strict
// expect: exit 1
// expect: stderr has AttributeWithoutEach\.mo:6:\d+: error: the start attribute of 'x'
// expect: stderr has each start
model AttributeWithoutEach
  Real x[3](start = 1);
equation
  der(x) = -x;
end AttributeWithoutEach;
