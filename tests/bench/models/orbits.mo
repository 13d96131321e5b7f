model Orbits "Planets that all attract each other: the cost of the equations"
  parameter Integer N = 30;
  parameter Real m = 1e-6;
  Real x[N](start = {(1 + 0.2*i)*cos(2.4*i) for i in 1:N}, each fixed = true);
  Real y[N](start = {(1 + 0.2*i)*sin(2.4*i) for i in 1:N}, each fixed = true);
  Real vx[N](start = {-sin(2.4*i)/sqrt(1 + 0.2*i) for i in 1:N}, each fixed = true);
  Real vy[N](start = {cos(2.4*i)/sqrt(1 + 0.2*i) for i in 1:N}, each fixed = true);
equation
  for i in 1:N loop
    der(x[i]) = vx[i];
    der(y[i]) = vy[i];
    der(vx[i]) = -x[i]/(x[i]^2 + y[i]^2)^1.5
      + m*sum((x[j] - x[i])/((x[j] - x[i])^2 + (y[j] - y[i])^2 + 1e-4)^1.5 for j in 1:N);
    der(vy[i]) = -y[i]/(x[i]^2 + y[i]^2)^1.5
      + m*sum((y[j] - y[i])/((x[j] - x[i])^2 + (y[j] - y[i])^2 + 1e-4)^1.5 for j in 1:N);
  end for;
  annotation(experiment(StopTime = 300, Interval = 0.6, Tolerance = 1e-10));
end Orbits;
