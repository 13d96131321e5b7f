// reference: closed form. sin(2 pi t) rises through 0.5 at t = 1/12 + k.
// run: --tstop 4.5 --tolerance 1e-9
// expect: n at end = 5 +- 0
// expect: gap at 0.5 = 0.7 +- 0
// expect: gap at end = 1 +- 1e-6
// expect: fourth at 3.5 = 0.0833333 +- 1e-6
// expect: fourth at end = 4.0833333 +- 1e-6
// expect: second at 3.5 = 2.0833333 +- 1e-6
// expect: late at 1.5 = -1 +- 0
// expect: late at 2.5 = 2.0833333 +- 1e-6
// expect: atStart at end = 1 +- 0
model EventClocks "an event clock, and clocks that count its ticks"
  Clock c = Clock(sin(2 * 3.141592653589793 * time) > 0.5, startInterval = 0.7);
  Integer n(start = 0), atStart(start = 0);
  Real gap;
  Real fourth = sample(time, subSample(c, 4));
  Real second = sample(time, superSample(subSample(c, 4), 2));
  Real late(start = -1) = sample(time, shiftSample(c, 2));
equation
  when c then
    n = previous(n) + 1;
    gap = interval();
  end when;
  when Clock(time < 1) then
    atStart = previous(atStart) + 1;
  end when;
end EventClocks;
