// run:
// expect: exit 1
// expect: stderr has depends on itself
model SizeNeedsItself
  parameter Integer n = size(x, 1);
  Real x[n];
end SizeNeedsItself;
