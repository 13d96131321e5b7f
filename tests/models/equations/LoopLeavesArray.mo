// run:
// expect: exit 1
// expect: stderr has LoopLeavesArray\.mo:8:\d+: error: the subscript 101 is out of range
model LoopLeavesArray
  Real x[100];
equation
  for i in 1:100 loop
    der(x[i]) = x[i + 1];
  end for;
end LoopLeavesArray;
