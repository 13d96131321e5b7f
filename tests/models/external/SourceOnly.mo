// run: --tstop 1
// expect: exit 4
// expect: stderr has SourceOnly\.mo:8:\d+: error: .*C source in an Include annotation
model SourceOnly "The C library's function of this name must not stand in"
  function gamma
    input Real x;
    output Real y;
  external "C" annotation(Include = "double gamma(double x) { return 1.4*x; }");
  end gamma;
  Real y = gamma(1 + time);
end SourceOnly;
