// reference: closed form; logistic growth is halfway after log(1e80)
// run:
// expect: x at end = 0.5 +- 0.001
model TinySeed "A state grows from a start value that is far below all others"
  Real x(start = 1e-80, fixed = true), other(start = 1, fixed = true);
equation
  der(x) = x*(1 - x);
  der(other) = 0;
  annotation(experiment(StopTime = 184.20680743952366));
end TinySeed;
