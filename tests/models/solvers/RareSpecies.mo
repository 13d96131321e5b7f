// reference: closed form; c[1] = 1e-12 exp(-t) cos(40 t), whatever the other species do
// run: --tstop 2
// expect: c[1] at end = -1.493929e-14 +- 1e-15
model RareSpecies "Two of many species in one array are tiny, and change fastest"
  parameter Integer n = 40;
  Real c[n](start = cat(1, {1e-12, 0}, ones(n - 2)), each fixed = true);
equation
  der(c[1]) = -c[1] - 40*c[2];
  der(c[2]) = 40*c[1] - c[2];
  for i in 3:n loop
    der(c[i]) = 0.01*(c[1 + mod(i*i, n)] - c[1 + mod(7*i, n)] + c[1 + mod(i + 1, n)]) - 0.1*c[i];
  end for;
end RareSpecies;
