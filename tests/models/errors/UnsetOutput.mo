// reference: specification 12.4.4; it is an error to return a variable that was never set
// run:
// expect: stderr has never gives its output 'area' a value
// expect: stderr lacks 'rim'
model UnsetOutput
  function circle
    input Real r;
    output Real area, rim;
  protected
    Real a;
  algorithm
    a := 3 * r^2;
    rim := 6 * r;
  end circle;

  Real y = circle(time);
end UnsetOutput;
