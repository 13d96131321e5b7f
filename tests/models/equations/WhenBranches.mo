// reference: the first branch that becomes true wins
// run:
// expect: mode at 0.1 = 1 +- 0
// expect: mode at 0.4 = 3 +- 0
// expect: mode at 0.6 = 2 +- 0
// expect: count at end = 4 +- 0
// expect: doubled at end = 1.5 +- 1e-6
model WhenBranches
  Integer mode, count(start = 0, fixed = true);
  Real last(start = 0, fixed = true);
  Real doubled = 2*last;
equation
  when initial() then
    mode = 1;
    count = pre(count) + 1;
  elsewhen time > 0.5 then
    count = pre(count) + 1;
    mode = 2;
  elsewhen {time > 0.25, time > 0.5, time > 0.75} then
    mode = 3;
    count = pre(count) + 1;
  end when;
  when change(mode) then
    last = time;
  end when;
end WhenBranches;
