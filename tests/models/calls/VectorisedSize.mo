// reference: specification 12.4.6; legal, since all results have one size
// run:
// expect: exit 4
// expect: stderr has size of its result
model VectorisedSize
  function row
    input Integer n;
    output Real y[n] = ones(n);
  end row;

  parameter Integer counts[2] = {2, 2};
  Real x[2, 2] = row(counts);
end VectorisedSize;
