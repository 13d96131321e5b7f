// reference: 7 is odd
// run:
// expect: even at end = 0 +- 0
model MutualRecursion
  function isEven
    input Integer n;
    output Boolean yes;
  algorithm
    yes := if n == 0 then true else isOdd(n - 1);
  end isEven;
  function isOdd
    input Integer n;
    output Boolean yes = n <> 0 and isEven(n - 1);
  end isOdd;
  Boolean even = isEven(if time > 0.5 then 7 else 4);
end MutualRecursion;
