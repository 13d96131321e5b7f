// run: --set columns=2
// expect: y at end = 10 +- 0
// run: --set columns=3
// expect: exit 3
// expect: stderr has sizes do not agree: 2 and 3
model RaggedJoin "In a function, rows of another length are not cut to fit"
  function stack
    input Real top[:, :], bottom[:, :];
    output Real total = sum([top; bottom]);
  end stack;
  parameter Integer columns = 2;
  Real y = stack([4, 4*time], ones(1, columns));
end RaggedJoin;
