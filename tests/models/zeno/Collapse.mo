// reference: momentum is conserved, so the centre of mass moves at 1 / n. With e = 0.99 the three
//   impacts of n = 4 leave the last wagon with 0.995^3.
// run: --tstop 2 --set e=0.1
// expect: mean at end = 0.05 +- 1e-9
// expect: min room >= -1e-6
// run: --tstop 2 --set e=0.99 --set n=4
// expect: v[4] at end = 0.985074875 +- 1e-9
// With e = 0 they end as one train.
// run: --tstop 2 --set e=0
// expect: v[1] at end = 0.05 +- 1e-5
// expect: v[20] at end = 0.05 +- 1e-5
// expect: min room >= -1e-6
model Collapse "A wagon hits a row of wagons that touch, and nothing presses them together"
  parameter Integer n = 20;
  parameter Real e = 0.1;
  Real x[n](start = {if i == 1 then -1 else 0 for i in 1:n}, each fixed = true);
  Real v[n](start = {if i == 1 then 1 else 0 for i in 1:n}, each fixed = true);
  Real mean = sum(v)/n, room = min(x[2:n] - x[1:n - 1]);
equation
  der(x) = v;
  der(v) = zeros(n);
  for i in 1:n - 1 loop
    when x[i] >= x[i + 1] then
      reinit(v[i], pre(v[i]) - (1 + e)/2*(pre(v[i]) - pre(v[i + 1])));
      reinit(v[i + 1], pre(v[i + 1]) + (1 + e)/2*(pre(v[i]) - pre(v[i + 1])));
    end when;
  end for;
end Collapse;
