// run:
// expect: exit 3
// expect: stderr has WrongSizeAssigned\.mo:9:\d+:.*does not have the size of 'y'
model WrongSizeAssigned
  function pair
    input Integer n;
    output Real y[2];
  algorithm
    y := ones(n);
  end pair;
  Real y[2] = pair(if time > 0.5 then 3 else 2);
end WrongSizeAssigned;
