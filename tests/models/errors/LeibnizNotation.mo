// reference: specification 3.7.4; the derivative is der(x)
// run:
// expect: exit 1
// expect: stderr has is written 'der\(x\)'
model LeibnizNotation
  Real x;
equation
  dx / dt = -x;
end LeibnizNotation;
