// reference: closed form; y = x + u = 3 with u = 2 z = 2 gives x = 1
// run: --tstop 1
// expect: z at 0 = 1 +- 1e-12
// expect: x at 0 = 1 +- 1e-12
model OutputConditionStaysInItsBlock "Of two equal start values, that of the state without a condition is used"
  Real x(start = 7), z(start = 1), u = 2*z, y = x + u;
initial equation
  y = 3;
equation
  der(x) = u - x;
  der(z) = -z;
end OutputConditionStaysInItsBlock;
