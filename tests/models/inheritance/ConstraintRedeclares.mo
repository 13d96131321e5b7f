// reference: closed form, read off the bindings
// run: --strict
// expect: plant.a.mass at end = 1800 +- 0
// expect: plant.b.mass at end = 1800 +- 0
model ConstraintRedeclares "A declaration overrides the redeclarations of its constraining type"
  package Water
    constant Real density = 1000;
  end Water;
  package Oil
    constant Real density = 900;
  end Oil;
  model Tank
    replaceable package Medium = Water;
    Real mass = 2*Medium.density;
  end Tank;
  model Plant
    replaceable Tank a(redeclare package Medium = Oil)
      constrainedby Tank(redeclare package Medium = Water);
    replaceable Tank b(redeclare package Medium = Water);
  end Plant;
  Plant plant(redeclare Tank b(redeclare package Medium = Oil));
end ConstraintRedeclares;
