// reference: closed form. The block stops at 0.528 s, and the branch for v = 0 holds it until F = 3, at
//   7.5 s; then v = 0.2 (t^2 - 7.5^2) - 2 (t - 7.5).
// run: --tstop 10
// expect: v at 7 = 0 +- 1e-12
// expect: friction at 7 = 2.8 +- 1e-9
// expect: stuck at 7 = 1 +- 0
// expect: v at end = 3.75 +- 1e-4
// expect: stops at end = 1 +- 0
// expect: stderr lacks sliding
// run: --tstop 7 --solver bdf
// expect: v at end = 0 +- 1e-12
// It comes from below at 6 s, when the pull is already more than the sliding friction.
// run: --tstop 10 --set v0=-19.2
// expect: v at 7 = 0 +- 1e-12
// expect: v at end = 3.75 +- 1e-4
// At 8 s the pull is too much for the branch, and v = 0.2 (t^2 - 64) - 2 (t - 8) follows.
// run: --tstop 10 --set v0=-28.8
// expect: v at end = 3.2 +- 1e-4
// expect: stops at end = 0 +- 0
// run: --tstop 10 --set v0=0
// expect: v at 7 = 0 +- 1e-12
// expect: v at end = 3.75 +- 1e-4
model Breakaway "Static friction is 3 N and sliding friction 2 N"
  parameter Real v0 = 1;
  Real v(start = v0, fixed = true);
  Real F = 0.4*time;
  Real friction = if v > 0 then 2 elseif v < 0 then -2 else max(-3, min(3, F));
  Boolean stuck = v >= 0 and v <= 0;
  Integer stops(start = 0, fixed = true);
equation
  der(v) = F - friction;
  when stuck then
    stops = pre(stops) + 1;
  end when;
end Breakaway;
