// reference: counted by hand. The base clock ticks at 0, 2, 3, 4, 5, so its halves are at 0, 1, 2, 2.5, 3, 3.5 ...
// run: --tstop 5
// expect: t at 2.4 = -1 +- 0
// expect: t at 3 = 2.5 +- 0
// expect: t at 4 = 3.5 +- 0
// expect: t at end = 4.5 +- 0
model ShiftedVaryingClock "a shift counts parts of intervals, however long these are"
  Integer length(start = 2), n(start = 0);
  Clock c = Clock(length, 1);
  Real t(start = -1) = sample(time, shiftSample(c, 3, 2));
equation
  when c then
    n = previous(n) + 1;
    length = if n >= 2 then 1 else previous(length);
  end when;
end ShiftedVaryingClock;
