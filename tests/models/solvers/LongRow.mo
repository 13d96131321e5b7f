// reference: closed form; the heat is kept, so all end at (200 * 1 + 0) / 201
// run: --tstop 10 --vars bath
// expect: bath at end = 0.99502488 +- 1e-5
model LongRow "one derivative reads all states, with a conductance that jumps"
  parameter Integer n = 200;
  Real T[n](each start = 1, each fixed = true);
  Real bath(start = 0, fixed = true);
  Real G = if time < 1 then 1e-3 else 1e5;
equation
  der(T) = G * (fill(bath, n) - T);
  der(bath) = G * sum(T[i] - bath for i in 1:n);
end LongRow;
