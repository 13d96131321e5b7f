// reference: closed form, x = sin(t), and drift = 0 but for rounding
// run: --tstop 100 --tolerance 1e-10
// expect: x at end = -0.50636564 +- 1e-6
// expect: drift at end = 0 +- 1e-5
model NoiseBesideLarge "a state that only gathers rounding errors does not hold the solver up"
  Real x(start = 0, fixed = true), v(start = 1, fixed = true);
  Real drift(start = 0, fixed = true);
equation
  der(x) = v;
  der(v) = -x;
  der(drift) = 1e8 * (sin(x) ^ 2 + cos(x) ^ 2 - 1);
end NoiseBesideLarge;
