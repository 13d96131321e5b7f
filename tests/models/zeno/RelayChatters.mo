// reference: closed form, x = 1 - t reaches the surface at 1
// run: --tstop 3 --zeno stop
// expect: exit 3
// expect: stderr has RelayChatters\.mo:12:.*chattering
// expect: time at end = 1 +- 1e-5
// run: --tstop 3 --zeno stop --solver euler
// expect: exit 3
// expect: time at end = 1 +- 1e-5
model RelayChatters "Both sides of a relation drive the state back to it"
  Real x(start = 1, fixed = true);
equation
  der(x) = if x > 0 then -1 else 1;
end RelayChatters;
