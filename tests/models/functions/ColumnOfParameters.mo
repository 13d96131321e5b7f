// reference: closed form; the columns are i and k i^2, so their scalar product is k (n (n + 1) / 2)^2
// run:
// expect: y at end = 44100 +- 1e-9
// run: --set k=2
// expect: y at end = 88200 +- 1e-9
model ColumnOfParameters "Slices of a table are built once, and follow its parameters"
  function product
    input Real a[:], b[:], u;
    output Real y = 0;
  algorithm
    for i in 1:size(a, 1) loop
      y := y + u * a[i] * b[i];
    end for;
  end product;
  parameter Real k = 1;
  parameter Real table[20, 2] = {{i, k * i^2} for i in 1:20};
  Real y = product(table[:, 1], table[:, 2], time);
end ColumnOfParameters;
