// run: --vars der(y)
// expect: exit 2
// expect: stderr has the model does not differentiate 'y'
// run: --set k[2]=3
// expect: exit 2
// expect: stderr has a modifier sets a whole array
model NamesOfOtherTools "Other tools take a derivative's name for a column, and an element's for a parameter"
  parameter Real k[2] = {1, 2};
  Real x(start = 1, fixed = true), y = x^2;
equation
  der(x) = -k[2] * x;
end NamesOfOtherTools;
