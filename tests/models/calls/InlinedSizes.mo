// run: --set n=2
// expect: y at end = 2 +- 0
// run: --set n=3
// expect: exit 3
// expect: stderr has sizes do not agree: 2 and 3
model InlinedSizes "An inlined call still checks the size of its argument"
  function add
    input Real pair[2];
    output Real y = pair[1] + pair[2];
    annotation(Inline = true);
  end add;
  function addOnes
    input Integer n;
    output Real y = add(ones(n));
  end addOnes;
  parameter Integer n = 2;
  Real y = addOnes(n);
end InlinedSizes;
