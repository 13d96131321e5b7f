model Relaxation "Stiff Van der Pol over many cycles: the cost of one solver step"
  parameter Real mu = 1000;
  Real x(start = 2, fixed = true);
  Real v(start = 0, fixed = true);
equation
  der(x) = v;
  der(v) = mu*(1 - x^2)*v - x;
  annotation(experiment(StopTime = 100400, Interval = 200.8, Tolerance = 1e-8));
end Relaxation;
