// reference: closed form, the table is the line 1 + u
// run: -L ../../libraries/services
// expect: total at end = 6 +- 0
// expect: y at end = 2 +- 1e-12
model TableGivesSize "A size is read from a table, which the run then constructs again"
  parameter Services.Curve table = Services.Curve([0, 1; 4, 5]);
  parameter Integer n = integer(Services.curve(table, 1, 2));
  Real total = sum(fill(2, size(cells, 1)));
  Real cells[n] = zeros(n);
  Real y = Services.curve(table, 1, time);
end TableGivesSize;
