// reference: closed form, read off the bindings
// run: MissingEach
// expect: y at end = 1231 +- 1e-9
// expect: stderr has warning: .*needs a value for each
// run: MissingEach --strict
// expect: exit 1
// expect: stderr has error: .*needs a value for each
model MissingEach "Scalars, vectors and records for arrays of components lack each"
  record Pair
    Real a, b;
  end Pair;
  model Cell
    parameter Real k, v[2];
    parameter Pair pair;
    Real x[2];
  equation
    der(x) = {0, 0};
  end Cell;
  Cell cells[2](k = 1, v = {10, 20}, pair = Pair(100, 200), x(start = 1000, fixed = true));
  Real y = cells[2].k + cells[2].v[1] + cells[1].v[2] + cells[1].pair.b + cells[2].x[2];
end MissingEach;
