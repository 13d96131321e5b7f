// reference: closed form, the mean of u[i] is -0.1 i, and independent means multiply
// run: --tstop 4
// expect: x[1] at end = 0 +- 1e-9
// expect: x[6] at end = 0 +- 1e-9
// expect: total at end = -2.1 +- 1e-8
// run: --tstop 4 --set n=2 --set weight=1
// expect: total at end = -0.28 +- 1e-8
// run: --tstop 4 --set weight=1
// expect: exit 3
// expect: stderr has do not add up
model ManyRelays "Independent surfaces slide at once"
  parameter Integer n = 6;
  parameter Real weight = 0;
  Real x[n](each start = 1, each fixed = true), u[n];
  Real total = sum(u) + weight*u[1]*u[2];
equation
  for i in 1:n loop
    u[i] = if x[i] > 0 then -1 else 1;
    der(x[i]) = u[i] + 0.1*i;
  end for;
end ManyRelays;
