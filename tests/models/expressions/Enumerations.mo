// reference: by hand
// run:
// expect: ratio at 0.25 = 3 +- 0
// expect: ratio at end = 1 +- 0
// expect: total at end = 6 +- 0
// expect: top at end = 3 +- 0
// expect: lamp at end = 60 +- 0
model Enumerations "Enumerations and Booleans as values, dimensions, subscripts and ranges"
  type Gear = enumeration(low, middle, high);
  parameter Real ratios[Gear] = {3, 2, 1};
  parameter Real power[Boolean] = {0, 60};
  Integer lever = if time < 0.5 then 1 else 3;
  Gear gear = Gear(lever);
  Real ratio = ratios[gear];
  Real total = sum(ratios[g] for g in Gear);
  Integer top = Integer(max(g for g in Gear.low:Gear.high));
  Real lamp = power[gear > Gear.middle];
end Enumerations;
