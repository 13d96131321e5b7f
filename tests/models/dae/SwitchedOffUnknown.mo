// reference: by hand; before 0.5 the equation holds for any s, so s keeps its start value
// run: --tstop 1
// expect: s at 0.25 = 3 +- 0
// expect: s at end = 0.5 +- 1e-12
model SwitchedOffUnknown "An equation whose unknown a branch leaves out is no division by zero"
  Real s(start = 3);
  Real a = if time < 0.5 then 0 else 1;
equation
  a = if time < 0.5 then 0 else 2*s;
end SwitchedOffUnknown;
