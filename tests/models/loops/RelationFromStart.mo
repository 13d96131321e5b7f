// reference: closed form; each loop has the solutions 2 and -2, and its start value is near one
// run:
// expect: forward at end = 2 +- 1e-9
// expect: backward at end = -2 +- 1e-9
model RelationFromStart "The start values give the first guess of a relation in a loop"
  Real forward(start = 3), backward(start = -3);
equation
  forward = if forward > 0 then 2 else -2;
  backward = if backward < 0 then -2 else 2;
end RelationFromStart;
