// reference: closed form; the inverse takes the negative root, which no iteration from 5 would find
// run:
// expect: x at 0 = -1 +- 1e-12
// expect: x at end = -1.5 +- 1e-12
// expect: blended at 0 = -2 +- 1e-12
// expect: blended at end = -4 +- 1e-12
// expect: each_one[11] at end = -11 +- 1e-12
// expect: twice at end = 1 +- 1e-6
model InverseIsUsed "An equation is solved by the inverse of the function that it calls"
  function square
    input Real u, k;
    output Real y;
  algorithm
    y := k*u^2;
    annotation(inverse(u = root(k = k, y = y)));
  end square;
  function root
    input Real y, k;
    output Real u;
  algorithm
    u := -sqrt(y/k);
  end root;
  Real x(start = 5), blended(start = 5), each_one[12](each start = 5);
  Real twice(start = 5) "It is in both arguments, so it needs an iteration";
equation
  2*square(2*x + 1, 3) = 6 + 18*time;
  4 + 12*time = homotopy(square(blended, 1), blended);
  for i in 1:12 loop
    square(each_one[i], 1) = i^2*time;
  end for;
  square(twice, twice) = 2 - time;
end InverseIsUsed;
