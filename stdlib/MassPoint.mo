within;
partial model MassPoint = Std.Bodies.MassPoint
  "A mass at a point in the plane, for models to extend";
