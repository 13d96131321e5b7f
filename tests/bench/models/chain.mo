model Chain "Masses on rigid links in Cartesian coordinates: index 3, with a loop at every evaluation"
  parameter Integer N = 8;
  Real x[N](start = {i*sin(0.3) for i in 1:N}, each fixed = true, each stateSelect = StateSelect.always);
  Real vx[N](each start = 0, each fixed = true, each stateSelect = StateSelect.always);
  Real y[N](start = {-i*cos(0.3) for i in 1:N}), vy[N];
  Real dx[N], dy[N], tension[N];
  Real tip = x[N];
equation
  dx = x - cat(1, {0}, x[1:N - 1]);
  dy = y - cat(1, {0}, y[1:N - 1]);
  der(x) = vx;
  der(y) = vy;
  for i in 1:N loop
    dx[i]^2 + dy[i]^2 = 1;
  end for;
  der(vx) = -tension .* dx + cat(1, tension[2:N] .* dx[2:N], {0});
  der(vy) = -tension .* dy + cat(1, tension[2:N] .* dy[2:N], {0}) .- 9.8;
  annotation(experiment(StopTime = 40, Interval = 0.08, Tolerance = 1e-8));
end Chain;
