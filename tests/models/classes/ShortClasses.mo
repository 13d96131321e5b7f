// reference: by hand, each element keeps its start value
// run:
// expect: corners[2,3] at end = 3 +- 0
// expect: pairs[2,1].x at end = 7 +- 0
// expect: pairs[1,2].x at end = 8 +- 0
model ShortClasses "A short class adds dimensions and modifiers, inside those of the component"
  type Point = Real[3](start = {1, 2, 3}, each fixed = true);
  model Cell
    parameter Real level;
    Real x = level;
  end Cell;
  model Pair = Cell[2](level = {7, 8});
  Point corners[2];
  Pair pairs[2];
equation
  der(corners) = zeros(2, 3);
end ShortClasses;
