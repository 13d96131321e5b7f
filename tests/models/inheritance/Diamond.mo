// reference: closed form, x = t
// run:
// expect: total at end = 5 +- 1e-6
model Diamond "A class that is inherited along two ways gives its equations once"
  model Timer
    Real x(start = 0, fixed = true);
  equation
    der(x) = 1;
  end Timer;
  model Twice
    extends Timer;
    Real twice = 2 * x;
  end Twice;
  model Thrice
    extends Timer;
    Real thrice = 3 * x;
  end Thrice;
  extends Twice;
  extends Thrice;
  Real total = twice + thrice;
end Diamond;
