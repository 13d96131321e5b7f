// reference: counted by hand. The ticks are at 0, 2, 4 ... ms and at 0, 3, 7, 12, 18 ms.
// run: --tstop 0.0125
// expect: fixed at end = 7 +- 0
// expect: growing at end = 4 +- 0
// expect: last at end = 0.012 +- 0
// expect: gap at 0 = 0.002 +- 0
// expect: gap at end = 0.005 +- 0
model RationalClocks "each tick of a counted clock computes the interval that follows it"
  Integer next(start = 2), fixed(start = 0), growing(start = 0);
  Real last, gap;
equation
  when Clock(2, 1000) then
    fixed = previous(fixed) + 1;
  end when;
  when Clock(intervalCounter = next, resolution = 1000) then
    next = previous(next) + 1;
    growing = previous(growing) + 1;
    last = sample(time);
    gap = interval();
  end when;
end RationalClocks;
