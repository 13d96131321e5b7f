// reference: Simpson's rule is exact for cubics
// run:
// expect: plain at end = 4 +- 1e-14
// expect: bound at end = 8 +- 1e-14
model FunctionArguments "A function as an argument, whole or with inputs bound"
  partial function Curve
    input Real x;
    output Real y;
  end Curve;
  function cube
    extends Curve;
  algorithm
    y := x^3;
  end cube;
  function parabola
    input Real gain;
    extends Curve;
  algorithm
    y := gain*x^2;
  end parabola;
  function simpson
    input Curve f;
    input Real a, b;
    output Real area = (b - a)/6*(f(a) + 4*f((a + b)/2) + f(b));
  end simpson;
  Real plain = simpson(cube, 0, 2*time);
  Real bound = simpson(function parabola(gain = 3*time), 0, 2);
end FunctionArguments;
