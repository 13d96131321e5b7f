// reference: by hand
// run:
// expect: column[2] at end = 5 +- 0
// expect: backwards[1] at end = 6 +- 0
// expect: backwards[3] at end = 4 +- 0
// expect: corners[2,1] at end = 6 +- 0
// expect: last at end = 5 +- 0
// expect: picked at 0.25 = 1 +- 0
// expect: picked at end = 3 +- 0
model Slices "Colons, ranges, lists, end, and a subscript that changes during the run"
  Real a[2, 3] = [1, 2, 3; 4, 5, 6];
  Real column[:] = a[:, 2];
  Real backwards[:] = a[end, end:-1:1];
  Real corners[2, 2] = a[{1, 2}, {3, 1}];
  Real last = a[end, end - 1];
  Real picked = a[1, if time < 0.5 then 1 else 3];
end Slices;
