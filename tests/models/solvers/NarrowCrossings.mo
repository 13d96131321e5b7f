// reference: closed form. sin(2 pi t) exceeds 0.9999 once in each period, and the other three
//   conditions hold once.
// run: --tstop 100
// expect: peaks at end = 100 +- 0
// expect: bumps at end = 1 +- 0
// expect: passes at end = 1 +- 0
// expect: dips at end = 1 +- 0
// run: --tstop 2e4 --interval 2e4
// expect: peaks at end = 20000 +- 0
// expect: bumps at end = 1 +- 0
// expect: passes at end = 1 +- 0
// expect: dips at end = 1 +- 0
model NarrowCrossings "Conditions that hold briefly, in a model whose solver takes long steps"
  Real s(start = 0, fixed = true);
  Integer peaks(start = 0, fixed = true), bumps(start = 0, fixed = true);
  Integer passes(start = 0, fixed = true), dips(start = 0, fixed = true);
equation
  der(s) = 1;
  when sin(2*3.141592653589793*s) > 0.9999 then
    peaks = pre(peaks) + 1;
  end when;
  when exp(-((s - 31.4)/0.01)^2) > 0.9 then
    bumps = pre(bumps) + 1;
  end when;
  when sqrt((s - 55.5)^2 + 1e-6) < 2e-3 then
    passes = pre(passes) + 1;
  end when;
  when min(1, 1e3*abs(s - 77.7)) < 0.1 then
    dips = pre(dips) + 1;
  end when;
end NarrowCrossings;
