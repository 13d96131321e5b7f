// reference: closed form, read off the bindings
// run: RedeclaredTwice
// expect: y at end = 1800 +- 1e-9
// expect: stderr has warning: .*'Medium' is not replaceable
// run: RedeclaredTwice --strict
// expect: exit 1
// expect: stderr has error: .*'Medium' is not replaceable
model RedeclaredTwice "The first redeclaration leaves out replaceable"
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
  model WaterTank = Tank(redeclare package Medium = Water);
  WaterTank tank(redeclare package Medium = Oil);
  Real y = tank.mass;
end RedeclaredTwice;
