// reference: the fields that are unknown are equal
// run:
// expect: b.x at end = 2 +- 0
// expect: c.x at end = 3 +- 0
model RecordWithConstant
  record Sample
    constant Integer version = 1;
    parameter Real scale = 10;
    Real x;
  end Sample;
  Sample a(x = 2*time), b, c;
equation
  b = a;
  c = Sample(x = 3*time);
end RecordWithConstant;
