// reference: closed form, x = 1 + t + t^2 + t^3, v = 1 + 2 t + 3 t^2, a = 2 + 6 t
// run: --tstop 1
// expect: v at 1 = 6 +- 1e-9
// expect: a at 1 = 8 +- 1e-9
model ThroughALoop "A function's statements are differentiated twice"
  function horner
    input Real c[:];
    input Real u;
    output Real y = 0;
  algorithm
    for i in 1:size(c, 1) loop
      y := y*u + c[i];
    end for;
  end horner;
  Real x = horner(ones(4), time);
  Real v = der(x);
  Real a = der(v);
end ThroughALoop;
