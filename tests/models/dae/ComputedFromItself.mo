// run:
// expect: exit 1
// expect: stderr has ComputedFromItself\.mo:9:
// expect: stderr has pre\(count\)
model ComputedFromItself "A counter without pre gets the cure"
  Integer count(start = 0, fixed = true);
equation
  when sample(0, 0.1) then
    count = count + 1;
  end when;
end ComputedFromItself;
