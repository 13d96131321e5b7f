// reference: specification 8.6.2, and the closed form s = 2 + cos(t) from s = 3
// run: --tolerance 1e-9
// expect: mass.s at end = 2.54030231 +- 1e-6
// expect: other.s at end = 2.54030231 +- 1e-6
model OutermostStartWins "A start value in a modifier beats one that a class brings for the same quantity"
  model Mass
    Real s, v;
    input Real f;
  equation
    der(s) = v;
    der(v) = f;
  end Mass;

  model Spring
    input Real s;
    Real length(start = 0), f = 2 - s;
    Real rate = der(length);
  end Spring;

  Spring spring(s = mass.s, length = mass.s), geared(s = other.s, length = 2 * other.s);
  Mass mass(s(start = 3), f = spring.f), other(s(start = 3), f = geared.f);
end OutermostStartWins;
