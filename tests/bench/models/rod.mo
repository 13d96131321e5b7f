model Rod "Heat along a rod with temperature-dependent conductivity: a large sparse system from a loop"
  parameter Integer N = 2000;
  parameter Real dx = 1/N;
  Real T[N](each start = 0, each fixed = true);
  Real q[N + 1];
  Real middle = T[div(N, 2)];
equation
  q[1] = 1 + sin(20*time);
  for i in 2:N loop
    q[i] = (1 + 0.1*(T[i - 1] + T[i]))*(T[i - 1] - T[i])/dx;
  end for;
  q[N + 1] = 2*T[N];
  for i in 1:N loop
    dx*der(T[i]) = q[i] - q[i + 1];
  end for;
  annotation(experiment(StopTime = 2, Interval = 0.004, Tolerance = 1e-6));
end Rod;
