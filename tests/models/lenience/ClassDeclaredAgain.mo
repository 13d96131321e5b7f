// reference: closed form, read off the bindings
// run: ClassDeclaredAgain
// expect: y at end = 1800 +- 1e-9
// expect: stderr has warning: .*'Medium' is already inherited
// run: ClassDeclaredAgain --strict
// expect: exit 1
// expect: stderr has error: .*'Medium' is already inherited
model ClassDeclaredAgain "An inherited replaceable class is declared again without redeclare"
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
  model OilTank
    extends Tank;
    replaceable package Medium = Oil;
  end OilTank;
  OilTank tank;
  Real y = tank.mass;
end ClassDeclaredAgain;
