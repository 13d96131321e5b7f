// run:
// expect: exit 1 or 3
// expect: stderr has SampleOfZero\.mo:8:.*interval
model SampleOfZero "A sampler that would never get on is refused"
  parameter Real period = 0;
  Integer ticks(start = 0, fixed = true);
equation
  when sample(0, period) then
    ticks = pre(ticks) + 1;
  end when;
end SampleOfZero;
