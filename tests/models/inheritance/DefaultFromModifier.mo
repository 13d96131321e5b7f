// reference: closed form, read off the bindings
// run: --strict
// expect: y at end = 3 +- 1e-12
model DefaultFromModifier "A modifier gives the default of the input that a function adds"
  partial function Curve
    input Real x;
    output Real y;
  end Curve;
  function line
    extends Curve;
    input Real slope;
  algorithm
    y := slope*x;
  end line;
  replaceable function curve = line(slope = 3) constrainedby Curve;
  Real y = curve(time);
end DefaultFromModifier;
