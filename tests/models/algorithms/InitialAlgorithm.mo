// reference: 1 + 2 + 3 + 4 = 10
// run:
// expect: x at end = 20 +- 1e-6
model InitialAlgorithm
  parameter Real rate(fixed = false, start = 0);
  Real x;
initial algorithm
  for i in 1:4 loop
    rate := rate + i;
  end for;
  x := rate;
equation
  der(x) = rate;
end InitialAlgorithm;
