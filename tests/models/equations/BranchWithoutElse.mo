// run:
// expect: exit 1
// expect: stderr has BranchWithoutElse\.mo:7:\d+: error: this branch has 1 equation and the next has 0
model BranchWithoutElse
  Real x;
equation
  if time > 0.5 then
    x = 1;
  end if;
end BranchWithoutElse;
