// reference: closed form, exp((time - 25)^2 - 625)
// run:
// expect: light at end = 1 +- 0.001
// expect: sensed at end = 1 +- 0.001
model ExtinctLight "A state falls by 271 powers of ten and returns, beside a fast sensor"
  Real light(start = 1, fixed = true), sensed(start = 1, fixed = true);
equation
  der(light) = 2*(time - 25)*light;
  1e-6*der(sensed) = light - sensed;
  annotation(experiment(StopTime = 50));
end ExtinctLight;
