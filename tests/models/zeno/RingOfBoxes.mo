// reference: closed form. Each box has friction with the floor and with the other. Both stand until the
//   pull t exceeds 1 + 2, and then move as one with the acceleration (t - 3) / 2, until the force
//   between them, 2 + (t - 3) / 2, reaches 3 at t = 5. Then a' = t - 4 and b' = 1.
// run: --tstop 6
// expect: a at 2.7 = 0 +- 1e-9
// expect: b at 2.7 = 0 +- 1e-9
// expect: a at 4.8 = 0.81 +- 1e-5
// expect: a at end = 2.5 +- 1e-5
// expect: b at end = 2 +- 1e-5
model RingOfBoxes "Three surfaces slide where two would do, so their forces are not unique"
  Real a(start = 0.3, fixed = true), b(start = -0.2, fixed = true);
  Real underA = if a > 0 then 1 else -1, underB = if b > 0 then 2 else -2;
  Real between = if a > b then 3 else -3;
equation
  der(a) = time - underA - between;
  der(b) = between - underB;
end RingOfBoxes;
