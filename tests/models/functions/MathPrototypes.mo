// reference: closed forms
// run: MathPrototypes.Converted
// expect: square at end = 9 +- 1e-12
// expect: root at end = 4 +- 1e-12
// expect: whole at end = 3 +- 0
// expect: scaled at end = 24 +- 0
// run: MathPrototypes.Single
// expect: exit 1
// expect: stderr has 'sinf' does not take the types
package MathPrototypes
  function squared
    input Real x;
    output Real y;
  external "C" y = pow(x, 2);
  end squared;

  function rootOf
    input Integer n;
    output Real y;
  external "C" y = sqrt(n);
  end rootOf;

  function truncated
    input Real x;
    output Integer n;
  external "C" n = trunc(x);
  end truncated;

  function timesEight
    input Real x;
    output Real y;
  external "C" y = ldexp(x, 3);
  end timesEight;

  function sinf
    input Real x;
    output Real y;
  external "C";
  end sinf;

  model Converted
    Real square = squared(3*time), root = rootOf(16), scaled = timesEight(3*time);
    Integer whole = truncated(3.7);
  end Converted;

  model Single
    Real y = sinf(time);
  end Single;
end MathPrototypes;
