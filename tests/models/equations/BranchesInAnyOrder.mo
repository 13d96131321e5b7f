// reference: the equations of each branch, solved by hand
// run:
// expect: a at 0.25 = 1 +- 1e-9
// expect: b at 0.25 = 3 +- 1e-9
// expect: high at 0.25 = 0 +- 0
// expect: a at end = 5 +- 1e-9
// expect: b at end = 2 +- 1e-9
// expect: high at end = 1 +- 0
model BranchesInAnyOrder
  Real a, b;
  Boolean high;
equation
  if time < 0.5 then
    a = 1;
    high = false;
    a + b = 4;
  else
    true = high;
    a - b = 3;
    a = 5;
  end if;
end BranchesInAnyOrder;
