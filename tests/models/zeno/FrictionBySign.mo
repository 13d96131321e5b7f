// reference: closed form; v = 1 - t + 0.06 t^2 until it is 0 at t = 1.068498; the pull exceeds the
//   friction from t = 8.333333 on, and then v = 0.06 (t - 8.333333)^2
// run: --tstop 14 --interval 0.5
// expect: v at 1 = 0.06 +- 1e-5
// expect: v at 7 = 0 +- 1e-8
// expect: v at end = 1.926667 +- 1e-4
model FrictionBySign
  Real v(start = 1, fixed = true), slip;
equation
  slip = 2*v;
  der(v) = 0.12*time - sign(slip);
end FrictionBySign;
