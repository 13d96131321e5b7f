// reference: closed form
// run:
// expect: y at 0.25 = 0.5 +- 1e-9
// expect: y at end = 0 +- 0
model GuardedRoot "Under noEvent, a condition protects its branch"
  Real y = if noEvent(time < 0.5) then sqrt(0.5 - time) else 0;
end GuardedRoot;
