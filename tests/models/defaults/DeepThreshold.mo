// reference: closed form, log(1e60)
// run:
// expect: passed at end = 138.1551056 +- 0.001
model DeepThreshold "A linear decay is compared with a threshold that is sixty powers of ten down"
  Real x(start = 1, fixed = true);
  discrete Real passed(start = 0, fixed = true);
equation
  der(x) = -x;
  when x < 1e-60 then
    passed = time;
  end when;
  annotation(experiment(StopTime = 200));
end DeepThreshold;
