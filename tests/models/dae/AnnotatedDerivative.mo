// reference: closed form; the annotation says that the position's derivative is the given speed
// run: --tstop 1
// expect: v at end = 0.5403023059 +- 1e-9
model AnnotatedDerivative "A function reads only one of its arguments, and its derivative only the other"
  function position
    input Real motion[2], clock;
    output Real s = motion[1];
    annotation(derivative(noDerivative = motion) = speed);
  end position;
  function speed
    input Real motion[2], clock, clockRate;
    output Real v = motion[2];
  end speed;
  Real s, v = der(s);
equation
  s = position({sin(time), cos(time)}, time);
end AnnotatedDerivative;
