// run:
// expect: exit 1
// expect: stderr has is called 'time'
// expect: stderr has Modelica\.Constants\.pi
// expect: stderr has write exp\(x\)
// expect: stderr has is called 'log'
// expect: stderr has did you mean 'speed'
// expect: stderr has 'speed' is a variable, not a function
model Habits "One run gives the cure for each habit from textbooks"
  Real speed = 2;
  Real a, b, c, d, f, g;
equation
  a = sin(t);
  b = 2*pi;
  c = e^2;
  d = ln(2);
  f = sped;
  g = speed(1 + a);
end Habits;
