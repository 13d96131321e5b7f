// reference: specification 4.7; the resistor has v, p.v and n.v to determine
// run:
// expect: exit 1
// expect: stderr has 'load' has 2 equations and needs 3
model UnbalancedComponent "The class that lacks an equation is named"
  connector Pin
    Real v;
    flow Real i;
  end Pin;

  model Resistor
    Pin p, n;
    Real v = p.v - n.v;
  equation
    v = 10 * p.i;
  end Resistor;

  model Potential
    Pin p;
  equation
    p.v = time;
  end Potential;

  Resistor load;
  Potential left, right;
equation
  connect(left.p, load.p);
  connect(right.p, load.n);
end UnbalancedComponent;
