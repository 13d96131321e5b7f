// reference: closed form, x = 1 - t reaches zero at 1
// run: --tstop 3
// expect: exit 3
// expect: stderr has no progress.*'x'
// expect: stderr has chattering
// expect: time at end = 1 +- 0.01
model SlidesWithoutEvents "A jump without an event that holds the state ends the run promptly"
  Real x(start = 1, fixed = true);
equation
  der(x) = noEvent(if x > 0 then -1 else 1);
end SlidesWithoutEvents;
