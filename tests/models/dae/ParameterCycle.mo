// run:
// expect: exit 1
// expect: stderr has ParameterCycle\.mo:[56]:.*itself
model ParameterCycle "Two parameters are defined by each other"
  parameter Real a = 2*b;
  parameter Real b = a + 1;
  Real x = a*time;
end ParameterCycle;
