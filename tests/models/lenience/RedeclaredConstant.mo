// reference: closed form, read off the bindings
// run: RedeclaredConstant
// expect: y at end = 7 +- 1e-9
// expect: stderr has warning: .*'row' is a constant
// run: RedeclaredConstant --strict
// expect: exit 1
// expect: stderr has error: .*'row' is a constant
model RedeclaredConstant "A constant is redeclared with another size"
  model Table
    constant Real row[2] = {1, 2};
  end Table;
  Table table(redeclare constant Real row[3] = {1, 2, 4});
  Real y = sum(table.row);
end RedeclaredConstant;
