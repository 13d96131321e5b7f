// reference: closed form; x[i] = i*exp(-t), so each share stays 2*i/(n*(n + 1))
// run: --tstop 1 --vars share[20000] --vars x[3]
// expect: share[20000] at end = 9.99950002499875e-05 +- 1e-9
// expect: x[3] at end = 1.1036383235 +- 1e-4
model SharedSum "A sum that every row of a large equation reads is computed once"
  parameter Integer n = 20000;
  Real x[n](start = 1:n, each fixed = true);
  Real share[n] = x/sum(x);
equation
  der(x) = -x;
end SharedSum;
