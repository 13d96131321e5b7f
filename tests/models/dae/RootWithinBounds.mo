// reference: closed form, H = (c + sqrt(c^2 + 4e-14)) / 2 with c = 0.01 - Na
// run: --tstop 10
// expect: pH at 0 = 2 +- 1e-6
// expect: pH at 4 = 2.69897 +- 1e-5
// expect: pH at end = 12 +- 1e-5
// expect: x at end = 2 +- 1e-9
model RootWithinBounds "min and max choose among roots, where the start values lead outside them"
  Real H(start = 1e-3, min = 0), OH(start = 1e-11, min = 0), pH;
  Real Na(start = 0, fixed = true);
  Real x(start = 0.1, min = 0);
equation
  der(Na) = 0.002;
  H * OH = 1e-14;
  H + Na = OH + 0.01;
  pH = -log10(H);
  x ^ 2 - x = 2;
end RootWithinBounds;
