// reference: closed form; the start values put b below a, so the gap is the negative root
// run: --tstop 1
// expect: b at end = 1 +- 1e-8
model GuessFromNeighbour "Start values pick a root through a linear equation"
  Real a(start = 3, fixed = true), b(start = 2), gap;
equation
  der(a) = 0;
  gap = b - a;
  gap^2 = 1 + 3*time;
end GuessFromNeighbour;
