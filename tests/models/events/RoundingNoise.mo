// reference: closed form, both branches are x' = 1 but for rounding errors
// run: --tstop 10
// expect: x at end = 10 +- 1e-4
model RoundingNoise "A relation on nothing but rounding errors does not stall the run"
  Real x(start = 0, fixed = true);
  Real noise = sin(x + 1) ^ 2 + cos(x + 1) ^ 2 - 1;
equation
  der(x) = if noise > 0 then 1 + 1e-9 else 1;
end RoundingNoise;
