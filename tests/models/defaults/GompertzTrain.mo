// reference: closed form; each pulse has the area of its width
// run: --vars area
// expect: area at end = 0.19060 +- 1.9e-4
// run: --vars area --solver bdf
// expect: area at end = 0.19060 +- 1.9e-4
model GompertzTrain "An argument that races towards zero does not hide the zero of another"
  parameter Real width = 0.00635332532346506;
  Real z = (noEvent(mod(time, 7.474517076190002)) - 3.811995194079036)/width;
  Real area(start = 0, fixed = true);
equation
  der(area) = exp(-z - exp(-z));
  annotation(experiment(StopTime = 30*7.474517076190002));
end GompertzTrain;
