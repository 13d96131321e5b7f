// reference: closed form, x[i] = exp(-i t / 10); the differences of i^2 are 2 i - 1
// run: --tolerance 1e-9
// expect: x[20] at end = 0.1353352832 +- 1e-6
// expect: step[1] at end = 1 +- 0
// expect: step[20] at end = 39 +- 0
// expect: late[7] at 0.3 = 0 +- 0
// expect: late[7] at 0.4 = 1 +- 0
// expect: table[20,12] at end = 2012 +- 0
model LongLoops "Loops whose turns are alike, and loops whose turns are not"
  parameter Integer n = 20;
  Real x[n](each start = 1, each fixed = true);
  Real square[n], step[n], table[n, 12];
  Boolean late[n];
equation
  for i in 1:n loop
    der(x[i]) = -i/10*x[i];
    square[i] = i^2*time;
  end for;
  for i in 1:n loop
    if i == 1 then
      step[i] = square[i];
    else
      step[i] = square[i] - square[i - 1];
    end if;
  end for;
  for i loop
    late[i] = time > i/n;
  end for;
  for i in 1:n, j in 1:12 loop
    table[i, j] = 100*i + j;
  end for;
end LongLoops;
