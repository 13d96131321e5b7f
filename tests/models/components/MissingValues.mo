// reference: closed form, x = 3 * 2 * t
// run:
// expect: x at end = 6 +- 1e-6
// expect: stderr has warning: the parameter 'gain' has no value
// expect: stderr has warning: nothing drives the input 'u'
// run: --set u=2*time --set gain=1
// expect: x at end = 1 +- 1e-4
// expect: stderr lacks warning
model MissingValues
  parameter Real gain(start = 3);
  input Real u(start = 2);
  Real x(start = 0, fixed = true);
equation
  der(x) = gain*u;
end MissingValues;
