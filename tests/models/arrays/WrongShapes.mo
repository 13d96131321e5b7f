// run:
// expect: exit 1
// expect: stderr has subscript 0 is out of range: 'x' has 3 elements
// expect: stderr has subscripts count from 1
// expect: stderr has subscript of 'x' must be Integer, but is Real
// expect: stderr has '\*' is not defined for Real\[3\] and Integer\[2\]
// expect: stderr has elements of an array: Integer\[2\] and Integer\[1\]
// expect: stderr has subscript 4 is out of range
model WrongShapes "Sizes and subscripts are checked during translation"
  Real x[3] = {1, 2, 3};
  Real a, b, c, d, f;
equation
  a = x[0];
  b = x[4/2];
  c = x*{1, 2};
  d = sum({{1, 2}, {3}});
  f = sum(x[2:4]);
end WrongShapes;
