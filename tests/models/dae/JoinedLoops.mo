// reference: closed form; with x[j] = j*t, the sums of j and of j^2 up to 10 are 55 and 385
// run: --tstop 2
// expect: a[3] at end = 330 +- 1e-9
// expect: b[3] at end = 1870 +- 1e-9
// expect: c[3] at end = 5170 +- 1e-9
model JoinedLoops "Loops and sums that run side by side are joined, but not with one that reads their results"
  Real x[10] = (1:10)*time;
  Real a[10], b[10], c[10];
equation
  for i in 1:10 loop
    a[i] = sum(i*x[j] for j in 1:10);
    b[i] = sum(i*x[k] + x[k]^2 for k in 1:10);
    c[i] = sum(a[j] - 88 for j in 1:10)*i/3;
  end for;
end JoinedLoops;
