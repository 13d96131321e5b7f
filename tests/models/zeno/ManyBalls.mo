// reference: closed form, ball i lifts off at 3 + i / 10 and rises by 10 (t - 3 - i / 10)^3 / 6; the
//   floor under the last is gone from 3.2 on
// run: --tstop 3.6 --tolerance 1e-7
// expect: h[1] at 2.7 = 0 +- 1e-12
// expect: h[1] at end = 0.2083333333 +- 1e-4
// expect: h[5] at end = 0.0016666667 +- 1e-5
// expect: h[7] at end = 0 +- 1e-12
// expect: v[8] at end = -1.6 +- 1e-5
model ManyBalls "Each of many contacts ends at its own time"
  parameter Integer n = 8;
  Real h[n](start = {i/n for i in 1:n}, each fixed = true), v[n](each start = 0, each fixed = true);
equation
  for i in 1:n loop
    der(h[i]) = v[i];
    der(v[i]) = 10*(time - 3 - i/10);
    when h[i] <= 0 and (i < n or time < 3.2) then
      reinit(v[i], -0.3*pre(v[i]));
    end when;
  end for;
end ManyBalls;
