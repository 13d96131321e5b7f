// reference: specification 8.6.2, and the closed form s = 2 + cos(t) from s = 3
// run: --tolerance 1e-9
// expect: s at end = 2.54030231 +- 1e-6
model StartBeatsPreferredState "The modeller's start value counts, though a component's length is the state"
  model Spring
    input Real s;
    Real length(start = 0, stateSelect = StateSelect.prefer) = s - 0.5;
    Real f = 1.5 - length;
    Real rate = der(length);
  end Spring;

  Spring spring(s = s);
  Real s(start = 3), v;
equation
  der(s) = v;
  der(v) = spring.f;
end StartBeatsPreferredState;
