// reference: closed form; far from the tip, each cell has 0.123047352 of the excess of the one before
// run: --tstop 1
// expect: T[2] at end = 0.015140651 +- 1e-8
model LongFin "A linear chain whose coefficients are parameters, and whose errors grow along it"
  parameter Integer n = 40;
  parameter Real loss = 6.25;
  Real T[n];
equation
  time - 2*T[1] + T[2] = loss*T[1];
  for i in 2:n - 1 loop
    T[i - 1] - 2*T[i] + T[i + 1] = loss*T[i];
  end for;
  T[n - 1] - T[n] = loss*T[n];
end LongFin;
