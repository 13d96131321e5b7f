model Reactor "Tanks in series whose rates come from functions with loops: the cost of algorithms"
  function polynomial
    input Real c[:], x;
    output Real y = 0;
  algorithm
    for k in size(c, 1):-1:1 loop
      y := y*x + c[k];
    end for;
  end polynomial;
  function rate
    input Real concentration, temperature;
    output Real r;
  protected
    Real free = concentration;
  algorithm
    for k in 1:6 loop
      free := free - (free + 2*free^2 - concentration)/(1 + 4*free);
    end for;
    r := free*exp(4 - 4/temperature)*polynomial({1, 0.3, -0.1, 0.02, -0.001}, temperature);
  end rate;
  parameter Integer N = 40;
  Real c[N](each start = 0.5, each fixed = true), T[N](each start = 1, each fixed = true), r[N];
  Real outlet = c[N];
equation
  for i in 1:N loop
    r[i] = rate(c[i], T[i]);
    der(c[i]) = N*((if i == 1 then 1 + 0.5*sin(3*time) else c[i - 1]) - c[i]) - r[i];
    der(T[i]) = N*((if i == 1 then 1 else T[i - 1]) - T[i]) + 0.4*r[i] - (T[i] - 1);
  end for;
  annotation(experiment(StopTime = 200, Interval = 0.4, Tolerance = 1e-7));
end Reactor;
