// reference: closed form; each pair shares its force, so x[i] = i*t^2/4
// run: --tstop 2 --tolerance 1e-8
// expect: x[12] at end = 12 +- 1e-5
// expect: link[5] at end = 2.5 +- 1e-8
model ConstraintsInLoop "A for-equation of index 3 is differentiated once for all its rows"
  parameter Integer n = 12;
  Real x[n](each start = 0, each fixed = true), v[n](each start = 0, each fixed = true);
  Real y[n], w[n], link[n];
equation
  for i in 1:n loop
    der(x[i]) = v[i];
    der(y[i]) = w[i];
    der(v[i]) = i - link[i];
    der(w[i]) = link[i];
    y[i] = x[i] + 1;
  end for;
end ConstraintsInLoop;
