// reference: the closed form's integral, by the trapezoidal rule on two million intervals
// run: --solver bdf --tolerance 1e-6
// expect: T at end = 317.400465 +- 0.002
model StiffnessEnds "A sensor keeps its value once its flow has stopped, though its Jacobian was large"
  Real T(start = 300, fixed = true, nominal = 300), source(start = 320, fixed = true);
equation
  der(source) = (280 - source)/1e5;
  der(T) = max(0, 1 - time/7200)^2*(source - T);
  annotation(experiment(StopTime = 1e5));
end StiffnessEnds;
