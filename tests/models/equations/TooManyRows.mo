// run:
// expect: exit 1
// expect: stderr has TooManyRows\.mo:8:\d+: error: this stands for 2000000000 equations
model TooManyRows
  Real x;
equation
  for i in 1:2000000000 loop
    x = i;
  end for;
end TooManyRows;
