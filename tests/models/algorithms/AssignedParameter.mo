// run:
// expect: exit 1
// expect: stderr has AssignedParameter\.mo:7:\d+: error: 'k' is a parameter, so it cannot be assigned
model AssignedParameter
  parameter Real k = 1;
algorithm
  k := 2;
end AssignedParameter;
