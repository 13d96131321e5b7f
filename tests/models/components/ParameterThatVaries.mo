// run:
// expect: exit 1
// expect: stderr has ParameterThatVaries\.mo:5:\d+: error: the value of the parameter 'k' varies
model ParameterThatVaries
  parameter Real k = 2*time;
end ParameterThatVaries;
