// reference: closed form, sin(10 t) first passes 0.5 at 0.052
// run: --tstop 3
// expect: stderr has WarnsOnce\.mo:9:.*warning.*time 0\.05.*too high
// expect: stderr lacks warning[\s\S]*warning:
// expect: time at end = 3 +- 0
model WarnsOnce "An assert that only warns is reported the first time, and the run goes on"
  Real x = sin(10 * time);
equation
  assert(x < 0.5, "too high: " + String(x), AssertionLevel.warning);
end WarnsOnce;
