// reference: specification 12.4.6 and 10; the results of a vectorised call must form an array
// run:
// expect: x[2,2] at end = 2 +- 0
// run: --set counts={2,3}
// expect: exit 1
// expect: stderr has the sizes 2 and 3
model VectorisedSize
  function row
    input Integer n;
    output Real y[n] = 1:n;
  end row;

  parameter Integer counts[2] = {2, 2};
  Real x[2, 2] = row(counts);
end VectorisedSize;
