model Brusselator "Reaction and diffusion on a square grid: sparse factorisation with fill-in"
  parameter Integer N = 24;
  parameter Real a = 0.02*N^2;
  Real u[N, N](start = {{0.5 + j/N for j in 1:N} for i in 1:N}, each fixed = true);
  Real v[N, N](start = {{1 + 5*i/N for j in 1:N} for i in 1:N}, each fixed = true);
  Real centre = u[div(N, 2), div(N, 2)];
equation
  for i in 1:N, j in 1:N loop
    der(u[i, j]) = 1 + u[i, j]^2*v[i, j] - 4.4*u[i, j]
      + a*(u[max(i - 1, 1), j] + u[min(i + 1, N), j] + u[i, max(j - 1, 1)] + u[i, min(j + 1, N)] - 4*u[i, j]);
    der(v[i, j]) = 3.4*u[i, j] - u[i, j]^2*v[i, j]
      + a*(v[max(i - 1, 1), j] + v[min(i + 1, N), j] + v[i, max(j - 1, 1)] + v[i, min(j + 1, N)] - 4*v[i, j]);
  end for;
  annotation(experiment(StopTime = 11.5, Interval = 0.023, Tolerance = 1e-6));
end Brusselator;
