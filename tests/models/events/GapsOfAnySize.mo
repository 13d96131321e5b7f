// reference: closed form, the three relations turn at 0.5, 1 - log(2) / 50 and 0.25
// run: --tstop 2 --tolerance 1e-8
// expect: tTiny at end = 0.5 +- 1e-6
// expect: tFalling at end = 0.98613705639 +- 1e-7
// expect: tHuge at end = 0.25 +- 1e-6
model GapsOfAnySize "The hysteresis of a relation follows the size of its own gap"
  Real x(start = 0, fixed = true);
  discrete Real tTiny(start = -1, fixed = true);
  discrete Real tFalling(start = -1, fixed = true);
  discrete Real tHuge(start = -1, fixed = true);
equation
  der(x) = 1;
  when 1e-20 * x > 0.5e-20 then
    tTiny = time;
  end when;
  when exp(50 * (1 - x)) < 2 then
    tFalling = time;
  end when;
  when 4e20 * x > 1e20 then
    tHuge = time;
  end when;
end GapsOfAnySize;
