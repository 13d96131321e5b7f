// reference: counted by hand. The intervals are 0.25, 0.5 and 1, so the ticks are at 0, 0.25, 0.75 and 1.75.
// run: --tstop 2
// expect: t at 0.5 = 0.25 +- 0
// expect: t at 1.5 = 0.75 +- 0
// expect: t at end = 1.75 +- 0
model VaryingRealClock "a Real interval takes effect through previous()"
  Real h(start = 0.25), t;
equation
  when Clock(interval = h) then
    h = 2 * previous(h);
    t = sample(time);
  end when;
end VaryingRealClock;
