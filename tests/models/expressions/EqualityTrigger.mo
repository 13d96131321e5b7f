// run:
// expect: exit 1
// expect: stderr has EqualityTrigger\.mo:9:8: error: '==' on a Real
// expect: stderr has write <= or >=
model EqualityTrigger "A when would wait for ever for a moving Real to equal something"
  Real height = 1 - 2*time;
  Boolean landed(start = false, fixed = true);
equation
  when height == 0 then
    landed = true;
  end when;
end EqualityTrigger;
