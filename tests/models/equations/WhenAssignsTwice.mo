// run:
// expect: exit 1
// expect: stderr has WhenAssignsTwice\.mo:9:\d+: error: this when-equation gives 'x' a second value
model WhenAssignsTwice
  Real x;
equation
  when time > 0.5 then
    x = 1;
    x = 2;
  end when;
end WhenAssignsTwice;
