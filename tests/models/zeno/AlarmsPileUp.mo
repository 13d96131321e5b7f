// reference: closed form, the waits add up to 1
// run: --tstop 3
// expect: exit 3
// expect: stderr has Zeno
// expect: time at end = 1 +- 1e-6
model AlarmsPileUp "Time events come ever sooner, down to a rounding error"
  discrete Real next(start = 0.5, fixed = true);
  discrete Real wait(start = 0.5, fixed = true);
equation
  when time >= pre(next) then
    wait = max(pre(wait) / 2, 1e-15);
    next = time + wait;
  end when;
end AlarmsPileUp;
