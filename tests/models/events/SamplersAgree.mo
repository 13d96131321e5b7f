// reference: closed form, every tick of the slow clock is one of the fast clock, the last at 0.9
// run: --tstop 0.9
// expect: together at end = 4 +- 0
// expect: ticks at end = 10 +- 0
// expect: ticks at 0.3 = 4 +- 0
model SamplersAgree "Ticks that only rounding parts are simultaneous, with each other and the stop"
  Boolean fast = sample(0, 0.1);
  Boolean slow = sample(0, 0.3);
  Integer ticks(start = 0, fixed = true);
  Integer together(start = 0, fixed = true);
equation
  when fast then
    ticks = pre(ticks) + 1;
  end when;
  when fast and slow then
    together = pre(together) + 1;
  end when;
end SamplersAgree;
