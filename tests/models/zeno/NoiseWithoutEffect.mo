// reference: closed form, x = 1 - exp(-t)
// run: --tstop 6
// expect: x at end = 0.99752125 +- 1e-5
model NoiseWithoutEffect "the events of a relation pile up, but they change nothing that matters"
  Real x(start = 0, fixed = true);
  Real swing = exp(-5 * time) * sin(time + exp(40 * (min(time, 5.2) - 5)));
  Real noise = if swing > 0 then 1e-9 else 0;
equation
  der(x) = 1 - x;
end NoiseWithoutEffect;
