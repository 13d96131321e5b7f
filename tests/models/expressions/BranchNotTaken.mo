// reference: by hand
// run:
// expect: second at end = 0 +- 0
// expect: v[1] at end = 7 +- 0
// run: --set n=2
// expect: second at end = 2 +- 0
// expect: v[2] at end = 9 +- 0
model BranchNotTaken "A parameter picks the branch where the other is out of range or of another size"
  parameter Integer n = 1;
  Real x[n] = {i*time for i in 1:n};
  Real second = if n > 1 then x[2] else 0;
  Real v[n] = if n == 1 then {7} else {8, 9};
end BranchNotTaken;
