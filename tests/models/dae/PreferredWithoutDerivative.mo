// reference: closed form; x = t
// run: --tstop 1
// expect: y at end = 0.8427007929 +- 1e-9
model PreferredWithoutDerivative "A preference lapses where it would take the derivative of external code"
  function erf
    input Real x;
    output Real y;
  external "C";
  end erf;

  Real x(start = 0, fixed = true), y(stateSelect = StateSelect.prefer) = erf(x);
equation
  der(x) = 1;
end PreferredWithoutDerivative;
