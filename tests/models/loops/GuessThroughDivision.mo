// reference: closed form; face = 1000 and q = 0.5 satisfy both equations
// run:
// expect: face at end = 1000 +- 1e-6
model GuessThroughDivision "A guess is computed from start values although its formula divides"
  function density
    input Real h;
    output Real d;
  algorithm
    assert(h > 999 and h < 1003, "out of range");
    d := 1 + (h - 1000)^3 + (h - 1000);
  end density;
  parameter Real scale = 2;
  Real q(start = 0.6), face;
equation
  scale*face = 1999 + 8*q^3;
  density(face)*q^3 = 0.125;
end GuessThroughDivision;
