// reference: closed form; the level passes 0 at 1
// run: --tstop 2
// expect: stderr has LeavesItsBounds\.mo:8:\d+: warning.*level.*below its min
// expect: level at end = -1 +- 1e-6
// run: --tstop 0.9
// expect: stderr lacks warning
model LeavesItsBounds "A value below its min is reported, and the run goes on"
  Real level(start = 1, fixed = true, min = 0);
equation
  der(level) = -1;
end LeavesItsBounds;
