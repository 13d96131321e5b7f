// reference: counted by hand, from the ticks that each operator selects
// run: --tstop 1.25
// expect: sub at end = 1.2 +- 0
// expect: sub at 1.1 = 0.6 +- 0
// expect: super at 0.5 = 0.45 +- 0
// expect: third at 0.5 = 0.4 +- 0
// expect: late at 0.8 = -1 +- 0
// expect: late at 1 = 0.9 +- 0
// expect: back at 0.2 = -1 +- 0
// expect: back at 0.4 = 0.3 +- 0
// expect: early at 0.15 = 0.1 +- 0
// expect: value at 0.15 = -1 +- 0
// expect: value at 1 = 0.8 +- 0
// expect: slow at 1 = 0.6 +- 0
model SubClocks "the instants at which derived clocks tick, to the last bit"
  Clock c = Clock(3, 10);
  Clock shifted = shiftSample(c, 3);
  Real sub = sample(time, subSample(c, 2));
  Real super = sample(time, superSample(c, factor = 2));
  Real third = sample(time, shiftSample(c, 1, 3));
  Real late(start = -1) = sample(time, shifted);
  Real back(start = -1) = sample(time, backSample(shifted, 2));
  Real twoThirds(start = -1) = sample(time, shiftSample(c, 2, 3));
  Real early = sample(time, clock = backSample(shiftSample(c, 2, 3), 1, 3));
  Real value = backSample(twoThirds, 1, 3);
  Real slow;
equation
  when Clock(6, 10) then
    slow = subSample(super) "the factor 4 is inferred";
  end when;
end SubClocks;
