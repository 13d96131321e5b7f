// reference: closed form, x = sin(t^2), v = 2 t cos(t^2), a = 2 cos(t^2) - 4 t^2 sin(t^2)
// run: --tstop 1
// expect: v at 1 = 1.0806046117 +- 1e-9
// expect: a at 1 = -2.2852793275 +- 1e-9
model AnnotatedChain "Only the annotations know the derivatives of these external functions"
  function cosine
    input Real u;
    output Real y;
  external "C" y = cos(u);
  end cosine;
  function sine
    input Real u;
    output Real y;
  external "C" y = sin(u);
    annotation(derivative = sine1);
  end sine;
  function sine1
    input Real u;
    input Real du;
    output Real dy;
  algorithm
    dy := cosine(u)*du;
    annotation(derivative(order = 2) = sine2);
  end sine1;
  function sine2
    input Real u;
    input Real du;
    input Real ddu;
    output Real ddy;
  algorithm
    ddy := cosine(u)*ddu - sine(u)*du^2;
  end sine2;
  Real x = sine(time^2);
  Real v = der(x);
  Real a = der(v);
end AnnotatedChain;
