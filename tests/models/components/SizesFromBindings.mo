// reference: the sizes and sums of the literals
// run:
// expect: rows at end = 3 +- 0
// expect: total at end = 45 +- 0
// expect: y[3] at end = 30 +- 1e-12
model SizesFromBindings "A size may come from a value, from another size, or from a later declaration"
  Real y[n] = weights*time;
  parameter Integer n = size(weights, 1);
  parameter Real weights[:] = {10, 20, 30};
  parameter Real A[:, size(A, 1)] = [1, 2, 3; 4, 5, 6; 7, 8, 9];
  Integer rows = size(A, 2);
  Real total = sum(A);
end SizesFromBindings;
