// run: --tstop 100 --solver euler --step 0.1
// expect: exit 3
// expect: stderr has 'x' grows without bound
// expect: stderr has --step
model UnstableStep "A fixed step that is too long for a stiff model is named as the cause"
  Real x(start = 1, fixed = true);
equation
  der(x) = -1000 * x;
end UnstableStep;
