// run:
// expect: exit 3
// expect: stderr has SizesAtRunTime\.mo:9:.*sizes do not agree: 2 and 3
model SizesAtRunTime "In a function, sizes that only the call tells are checked when it runs"
  function dot
    input Real a[:], b[:];
    output Real y;
  algorithm
    y := a*b;
  end dot;
  Real y = dot({time, 2}, {1, 2, 3});
end SizesAtRunTime;
