// run:
// expect: exit 1
// expect: stderr has AttributeByDot\.mo:9:.*'start'
// expect: stderr has hint: an attribute can be set but not read
model AttributeByDot "The start value is not a member"
  Real x(start = 1, fixed = true), change;
equation
  der(x) = -x;
  change = x - x.start;
end AttributeByDot;
