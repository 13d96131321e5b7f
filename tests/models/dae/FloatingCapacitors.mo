// reference: closed form; 1 V charges 4 F through 2 ohms, so v1 = v2 = 1 - exp(-t/8)
// run: --tstop 8 --tolerance 1e-9
// expect: v1 at end = 0.6321205588 +- 1e-7
// expect: v2 at end = 0.6321205588 +- 1e-7
// expect: i2 at end = 0.1379547904 +- 1e-7
// expect: stderr lacks initial condition
model FloatingCapacitors "Side by side and away from the ground, they share one state, though each equation finds an unknown"
  Real v1(start = 0, fixed = true), v2, i1, i2, p, n;
equation
  v1 = p - n;
  v2 = p - n;
  der(v1) = i1;
  3*der(v2) = i2;
  1 - p = i1 + i2;
  n = i1 + i2;
end FloatingCapacitors;
