// reference: closed form; y[i] = i*t by the rising recurrence, z[i] = (n - i + 1)*t by the falling one,
//   and each inner cell of the grid decays at the rate i + j
// run: --tstop 1 --tolerance 1e-9
// expect: y[40] at end = 40 +- 1e-9
// expect: z[1] at end = 40 +- 1e-9
// expect: z[31] at end = 10 +- 1e-9
// expect: u[1,2] at end = 1 +- 1e-9
// expect: u[2,1] at end = 0.049787068368 +- 1e-6
// expect: u[3,4] at end = 0.000911881966 +- 1e-6
model LongLoopsStayRolled "Recurrences in both directions and a ragged grid, each solved once for all its rows"
  parameter Integer n = 40;
  Real y[n], z[n];
  Real u[10, 12](each start = 1, each fixed = true);
equation
  y[1] = time;
  z[n] = time;
  for i in 2:n loop
    y[i] - y[i - 1] = time;
    z[i] + time = z[i - 1];
  end for;
  for i in 1:10, j in 1:12 loop
    der(u[i, j]) = if i == 1 and j < 5 then 0 else -(i + j)*u[i, j];
  end for;
end LongLoopsStayRolled;
