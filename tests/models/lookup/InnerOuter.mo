// reference: closed form, v = -g t, with g scaled by each field that a stone lies in
// run:
// expect: stone.v at end = -10 +- 1e-6
// expect: moon.stones[2].v at end = -2 +- 1e-6
model InnerOuter "An outer is the nearest inner, for components and for functions"
  partial function Law
    input Real g;
    output Real a;
  end Law;
  function downwards
    extends Law;
  algorithm
    a := -g;
  end downwards;
  model Stone
    outer Real g;
    outer function law = Law;
    Real v(start = 0, fixed = true);
  equation
    der(v) = law(g);
  end Stone;
  model Moon
    inner outer Real g = g / 5;
    Stone stones[2];
  end Moon;
  inner Real g = 10;
  inner function law = downwards;
  Stone stone;
  Moon moon;
end InnerOuter;
