// reference: the assert fails once the time reaches 0.6
// run: --tstop 1
// expect: exit 3
// expect: stderr has assertion failed at time 0\.6.*too late
model AssertBesideCopies "An algorithm whose outputs only copy its inputs still makes its checks"
  Real x, y;
algorithm
  x := time;
  y := time;
  assert(x < 0.6, "too late");
end AssertBesideCopies;
