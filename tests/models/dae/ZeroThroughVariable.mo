// reference: by hand; without capacitance the current is zero and u follows the source
// run: --tstop 1
// expect: u at end = 2 +- 1e-9
// expect: v at end = 2 +- 1e-9
model ZeroThroughVariable "A parameter of zero makes a variable capacitance vanish, and with it a state"
  parameter Real C = 0;
  Real u, v, i, j, capacitance;
equation
  1 + time - u = i + j;
  u - v = j;
  C*der(u) = i;
  capacitance = C*(1 + v^2);
  capacitance*der(v) = j;
end ZeroThroughVariable;
