// reference: statics, at x = v = 0 the relay balances the load
// run: --tstop 20
// expect: x at end = 0 +- 1e-9
// expect: v at end = 0 +- 1e-9
// expect: u at end = -0.25 +- 1e-7
// expect: stderr has note.*sliding
model SwingsDieOut "A relay on a position swings ever faster about its surface"
  Real x(start = 0.1, fixed = true), v(start = 0, fixed = true);
  Real u = if x > 0 then -1 else 1;
equation
  der(x) = v;
  der(v) = u + 0.25 - 10*v;
end SwingsDieOut;
