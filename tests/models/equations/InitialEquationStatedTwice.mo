// reference: closed form; the repeated equation says nothing more, so x = 1 and y = 2
// run: --tstop 1
// expect: x at 0 = 1 +- 1e-12
// expect: y at 0 = 2 +- 1e-12
model InitialEquationStatedTwice
  Real x, y;
initial equation
  x + y = 3;
  x + y = 3;
  y - x = 1;
equation
  der(x) = y;
  der(y) = -x;
end InitialEquationStatedTwice;
