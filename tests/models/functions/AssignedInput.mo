// run:
// expect: exit 1
// expect: stderr has AssignedInput\.mo:9:\d+: error: 'x' is an input of the function
model AssignedInput
  function f
    input Real x;
    output Real y;
  algorithm
    x := 2*x;
    y := x;
  end f;
  Real y = f(time);
end AssignedInput;
