within Shapes;
model Broken "A syntax error, which matters only to those who use this class"
  Real x = ;
end Broken;
