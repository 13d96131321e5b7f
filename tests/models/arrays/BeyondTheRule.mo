// run:
// expect: exit 3
// expect: stderr has out of range at time 0\.5.*k is 11 and the size is 10
model BeyondTheRule "A subscript is checked also where the array is only a rule for its items"
  Integer k = if time < 0.5 then 1 else 11;
  Real y = (1:10)[k];
end BeyondTheRule;
