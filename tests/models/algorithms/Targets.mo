// reference: the statements, followed by hand
// run:
// expect: v[1] at end = 2 +- 0
// expect: v[2] at end = 1 +- 0
// expect: v[12] at end = 11 +- 0
// expect: p.x at end = 4 +- 0
// expect: p.y at end = 3 +- 0
// expect: many[1].x at end = 0 +- 0
// expect: many[2].x at end = 5 +- 0
model Targets "The right side is complete before any part of the left changes"
  record Point
    Real x, y;
  end Point;
  Real v[12];
  Point p, many[3];
  Integer pick = if time > 0.5 then 2 else 1;
algorithm
  v := 1:12;
  v[2:12] := v[1:11];
  v[1] := 2;
  p := Point(3, 4);
  p := Point(p.y, p.x);
  many := fill(Point(0, 0), 3);
  many[pick].x := 5;
end Targets;
