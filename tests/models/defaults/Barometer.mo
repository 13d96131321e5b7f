// reference: closed form, p = 101325 + sin(time) - 2 cos(time) + 2 exp(-time / 2)
// run: --vars p
// expect: p at end = 101323.703466 +- 0.004
model Barometer "An air pressure varies by a few pascals, beside a stiff rod"
  parameter Integer N = 50;
  Real p(start = 101325, fixed = true), T[N](each start = 300, each fixed = true);
equation
  der(p) = (101325 + 5*sin(time) - p)/2;
  der(T[1]) = 1e3*(T[2] - T[1]) + 1;
  der(T[2:N]) = 1e3*(T[1:N - 1] - T[2:N]);
  annotation(experiment(StopTime = 30));
end Barometer;
