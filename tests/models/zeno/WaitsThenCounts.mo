// reference: closed form, 2,000 events a microsecond apart
// run: --tstop 3.1e6
// expect: n at end = 2000 +- 0
model WaitsThenCounts "Evenly spaced events are no Zeno point, however late they come"
  Real x(start = 0, fixed = true);
  Integer n(start = 0, fixed = true);
equation
  der(x) = if time > 3e6 and n < 2000 then 1 else 0;
  when x > 1e-6 then
    reinit(x, 0);
    n = pre(n) + 1;
  end when;
end WaitsThenCounts;
