// reference: the annotation is wrong on purpose, so the slope 100 shows that it was used
// run:
// expect: slope at end = 100 +- 1e-9
// expect: steepness at end = 12 +- 1e-9
model DerivativeAnnotation
  function f
    input Real x;
    input Real k;
    output Real y;
  algorithm
    y := k*x;
    annotation(derivative(zeroDerivative = k) = df);
  end f;
  function df
    input Real x;
    input Real k;
    input Real dx;
    output Real dy = 100*dx;
  end df;
  function cube
    input Real x;
    output Real y = x^3;
  end cube;
  function dcube = der(cube, x);
  Real slope = der(f(time, 2));
  Real steepness = dcube(2*time);
end DerivativeAnnotation;
