// reference: closed form, x = 1 - t reaches zero at 1 and stays there
// run: --tstop 3
// expect: x at 2 = 0 +- 1e-4
// expect: x at end = 0 +- 1e-4
// run: --tstop 3 --solver bdf
// expect: exit 3
// expect: stderr has no progress.*'x'
// expect: stderr has chattering
// expect: time at end = 1 +- 0.01
model SlidesWithoutEvents "A jump without an event that holds the state: small explicit steps follow it, and BDF gives up promptly"
  Real x(start = 1, fixed = true);
equation
  der(x) = noEvent(if x > 0 then -1 else 1);
end SlidesWithoutEvents;
