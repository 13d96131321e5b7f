within Shapes;
model Square
  parameter Real side = scale;
  Real area = side^2;
end Square;
