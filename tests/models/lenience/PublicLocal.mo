// reference: closed form, read off the equations
// run:
// expect: y at end = 6 +- 1e-6
// expect: stderr has warning: .*'twice' is neither
// run: --strict
// expect: exit 1
model PublicLocal "A function leaves out protected"
  function f
    input Real x;
    Real twice;
    parameter Real k = 3;
    output Real y;
  algorithm
    twice := 2*x;
    y := k*twice;
  end f;
  Real y = f(time);
end PublicLocal;
