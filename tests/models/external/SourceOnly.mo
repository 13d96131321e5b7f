// reference: closed form, y = 1.4 (1 + t)
// run: --tstop 1
// expect: y at end = 2.8 +- 1e-12
model SourceOnly "The C library's function of this name must not stand in"
  function gamma
    input Real x;
    output Real y;
  external "C" annotation(Include = "double gamma(double x) { return 1.4*x; }");
  end gamma;
  Real y = gamma(1 + time);
end SourceOnly;
