// reference: closed form. From 300 pi + 1 on, sin(time) > 0 holds for pi - 1, and then for half of
//   each of ten periods. The latch closes at the first zero of the sine after that, at 301 pi.
// run:
// expect: positive at end = 33.5575192 +- 1e-6
// expect: closedAt at end = 945.6193887 +- 1e-6
model UnreadRelations "Relations that no equation has read for hundreds of crossings count again"
  constant Real pi = 3.141592653589793;
  Boolean enabled = time > 300*pi + 1;
  Boolean latched(start = false, fixed = true) = (sin(time) < 0 or pre(latched)) and enabled;
  Real positive(start = 0, fixed = true);
  discrete Real closedAt(start = 0, fixed = true);
equation
  der(positive) = if enabled and sin(time) > 0 then 1 else 0;
  when latched then
    closedAt = time;
  end when;
  annotation(experiment(StopTime = 1010));
end UnreadRelations;
