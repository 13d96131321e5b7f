// run:
// expect: exit 1
// expect: stderr has '\*' is not defined for Integer and Boolean
// expect: stderr has '\+' is not defined for Real\[2\] and Integer
// expect: stderr has '\.\+' works element by element
// expect: stderr has must be Boolean, but 'n' is Integer
// expect: stderr has warning: '==' on a Real that changes continuously
// expect: stderr has branches of an if-expression do not agree: Integer and String
model WrongOperands "A mismatch names both types"
  Integer n = 1;
  Real v[2] = {time, 1};
  Real a, b[2], c, d, f;
equation
  a = 2*(time > 1);
  b = v + 1;
  c = if n then 1 else 2;
  d = if time == 0.5 then 1 else 2;
  f = if time > 1 then 1 else "one";
end WrongOperands;
