model Rain "Many balls, each with events of its own: the cost of a state event"
  parameter Integer N = 100;
  Real h[N](start = {1 + sqrt(i/N) for i in 1:N}, each fixed = true);
  Real v[N](each start = 0, each fixed = true);
  Real total = sum(h);
equation
  for i in 1:N loop
    der(h[i]) = v[i];
    der(v[i]) = -9.8 - 0.01*v[i];
    when h[i] <= 0 then
      reinit(v[i], -0.98*pre(v[i]));
    end when;
  end for;
  annotation(experiment(StopTime = 20, Interval = 0.04, Tolerance = 1e-8));
end Rain;
