// run:
// expect: exit 1
// expect: stderr has NestedArraysTooLarge\.mo:9:\d+: error: with the arrays around it, 'cells'
model NestedArraysTooLarge
  model Cell
    Real x = time;
  end Cell;
  model Row
    Cell cells[100000];
  end Row;
  Row rows[100000];
end NestedArraysTooLarge;
