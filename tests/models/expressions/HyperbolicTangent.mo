// reference: closed form, tanh(log(r) / 2) = (r - 1) / (r + 1)
// run:
// expect: y[1] at end = 0.2 +- 2e-16
// expect: y[2] at end = 0.6 +- 3e-16
// expect: y[3] at end = -0.998 +- 3e-16
// expect: far at end = -1 +- 0
model HyperbolicTangent
  Real y[3] = tanh({log(1.5), log(4), -log(999)} / 2 * time);
  Real far = tanh(-800 * time);
end HyperbolicTangent;
