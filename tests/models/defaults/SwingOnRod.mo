// reference: closed form, by elliptic functions
// run:
// expect: phi at end = 0 +- 0.004
model SwingOnRod "A hundred wide swings, with two events in each, heat a stiff rod"
  parameter Integer N = 50;
  Real phi(start = 2, fixed = true), w(start = 0, fixed = true), side(start = 0, fixed = true);
  Real T[N](each start = 300, each fixed = true);
equation
  der(phi) = w;
  der(w) = -sin(phi);
  der(side) = if phi > 0 then 1 else -1;
  der(T[1]) = 1e3*(T[2] - T[1]) + w^2;
  for i in 2:N - 1 loop
    der(T[i]) = 1e3*(T[i - 1] - 2*T[i] + T[i + 1]);
  end for;
  der(T[N]) = 1e3*(T[N - 1] - 2*T[N] + 300);
  annotation(experiment(StopTime = 837.0627309235789));
end SwingOnRod;
