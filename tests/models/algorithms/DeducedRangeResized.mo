// run:
// expect: exit 1
// expect: stderr has DeducedRangeResized\.mo:9:\d+: error: the range of 'i' is deduced from this array
model DeducedRangeResized
  function shrink
    output Real x[:] = {1, 2, 3};
  algorithm
    for i loop
      x := {x[i]};
    end for;
  end shrink;
  Real y = sum(shrink());
end DeducedRangeResized;
