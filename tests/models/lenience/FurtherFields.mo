// reference: closed form, read off the bindings
// run: FurtherFields
// expect: y at end = 4 +- 1e-9
// expect: stderr has warning: .*has more fields|argument 'p'
// run: FurtherFields --strict
// expect: exit 1
// expect: stderr has error: .*has more fields|argument 'p'
model FurtherFields "A record has more fields than the input that it is passed to"
  record Plane
    Real x, y;
  end Plane;
  record Space
    Real z, y, x;
  end Space;
  function slope
    input Plane p;
    output Real s = p.y/p.x;
  algorithm
  end slope;
  Space point(x = 2, y = 8*time, z = 100);
  Real y = slope(point);
end FurtherFields;
