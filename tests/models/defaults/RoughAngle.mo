// reference: closed form
// run: --vars seen
// expect: seen at end = 0.325964765 +- 0.00033
model RoughAngle "A derivative that is a staircase of rounding errors does not end the run"
  Real x(start = -1e4, fixed = true), seen(start = 0, fixed = true);
  Real T[40](each start = 1, each fixed = true);
equation
  der(x) = 30;
  der(seen) = (atan2(0.001, x - 1) - atan2(0.001, x))^2;
  der(T) = 1e4*(cat(1, {2}, T[1:39]) - T);
  annotation(experiment(StopTime = 1000));
end RoughAngle;
