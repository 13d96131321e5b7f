// reference: closed form; the series is that of exp(sum(w) x), so der(x) = -exp(x) and x = -log(1 + t)
// run: --tolerance 1e-10
// expect: x at end = -0.69314718056 +- 1e-8
// expect: same at end = 0.5 +- 1e-8
// expect: other at end = 0.25 +- 1e-8
// expect: longer at end = 0.125 +- 1e-8
// expect: stderr has warning: .*below the fit
model RepeatedCalls "Costly calls are remembered by all of their arguments, unless they warn"
  function series
    input Real x, w[:];
    output Real y = 0;
  protected
    Real term = 1;
  algorithm
    assert(x > -0.6, "below the fit", AssertionLevel.warning);
    for k in 1:40 loop
      y := y + term * (sin(x)^2 + cos(x)^2) * (sin(2 * x)^2 + cos(2 * x)^2) * (cosh(x)^2 - sinh(x)^2);
      for i in 1:2 loop
        term := term * (if i == 1 then sum(w) * x else 1 / k);
      end for;
    end for;
  end series;
  Real x(start = 0, fixed = true);
  Real same = series(x, {0.25, 0.75});
  Real other = series(x, {0.25, 1.75});
  Real longer = series(x, {0.25, 0.75, 2});
equation
  der(x) = -series(x, {0.25, 0.75});
end RepeatedCalls;
