// reference: the defaults give 3 * (2 + 4) = 18, and the assignment adds 8
// run:
// expect: y at end = 26 +- 0
model RecordLocals "The defaults of a record's fields hold for each record of an array"
  record Pair
    Real a = 2;
    Real b = 2*a;
  end Pair;
  function total
    input Real x;
    output Real y;
  protected
    Pair pairs[3];
  algorithm
    pairs[2].a := x;
    y := sum(pairs.a) + sum(pairs.b);
  end total;
  Real y = total(10*time);
end RecordLocals;
