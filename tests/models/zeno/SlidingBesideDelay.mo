// reference: closed form; both slide from 0.2 s on at the latest, with u = -time/2
// run: --tolerance 1e-8
// expect: u[1] at end = -0.5 +- 1e-7
// expect: u[2] at end = -0.5 +- 1e-7
model SlidingBesideDelay "a delay elsewhere in the model does not blur the surfaces"
  parameter Real goal[2] = {-5615000, 0};
  Real x[2](start = goal + {1.9e6, 0}, each fixed = true), u[2];
  Real lagging(start = 1e7, fixed = true);
equation
  for i in 1:2 loop
    u[i] = if x[i] > goal[i] then -1 else 1;
    der(x[i]) = 1e7*(u[i] + time/2);
  end for;
  der(lagging) = -delay(lagging, 0.1);
end SlidingBesideDelay;
