// reference: closed form, x = 1 / (1 + 99 exp(-3 sin(time / 3)))
// run: --vars x
// expect: x at end = 0.16423555 +- 1.6e-4
model OneAmongMany "One population beside five thousand stiff states that are at rest"
  parameter Integer N = 5000;
  Real x(start = 0.01, fixed = true), T[N](each start = 300, each fixed = true);
equation
  der(x) = x*(1 - x)*cos(time/3);
  der(T[1]) = 1e3*(T[2] - T[1]);
  der(T[2:N]) = 1e3*(T[1:N - 1] - T[2:N]);
  annotation(experiment(StopTime = 24));
end OneAmongMany;
