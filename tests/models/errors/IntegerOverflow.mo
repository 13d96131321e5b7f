// reference: exact arithmetic. 18! = 6402373705728000 and F(78) = 8944394323791464 are the last below 2^53
// run: --tstop 78.5
// expect: a at end = 8944394323791464 +- 0
// expect: f at end = 6402373705728000 +- 0
// expect: rounded at end = 1e20 +- 0
// run: --tstop 79.5
// expect: exit 3
// expect: stderr has Integer beyond 2\^53.* at time 79
// run: --set n=19
// expect: exit 1 or 3
// expect: stderr has Integer beyond 2\^53
// run: --set side=100000000
// expect: exit 1 or 3
// expect: stderr has Integer beyond 2\^53
model IntegerOverflow "A sum, a product, and a product that a difference makes small again"
  function factorial
    input Integer n;
    output Integer f = 1;
  algorithm
    for i in 2:n loop
      f := f * i;
    end for;
  end factorial;

  parameter Integer n = 18, side = 1000, large = 100000;
  parameter Integer one = side * side - (side - 1) * (side + 1);
  Integer f = factorial(n) * one;
  Real rounded = large * large * large * large;
  Integer a(start = 0, fixed = true), b(start = 1, fixed = true);
equation
  when sample(1, 1) then
    a = pre(a) + pre(b);
    b = pre(a);
  end when;
end IntegerOverflow;
