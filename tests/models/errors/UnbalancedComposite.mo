// reference: specification 4.7; nothing in Divider gives the input of its resistor a value
// run:
// expect: exit 1
// expect: stderr has UnbalancedComposite.mo:20:9: note: with its connects, 'load' has 1 equation too few
// expect: stderr has add an equation or a connect to 'Divider'
model UnbalancedComposite "A class that holds components and connects is named too"
  connector Pin
    Real v;
    flow Real i;
  end Pin;

  model Resistor
    Pin p, n;
    input Real R;
  equation
    p.v - n.v = R * p.i;
    p.i + n.i = 0;
  end Resistor;

  model Divider
    Pin p, n;
    Resistor upper(R = 1), lower;
  equation
    connect(p, upper.p);
    connect(upper.n, lower.p);
    connect(lower.n, n);
  end Divider;

  model Potential
    Pin p;
  equation
    p.v = time;
  end Potential;

  Divider load;
  Potential left, right;
equation
  connect(left.p, load.p);
  connect(right.p, load.n);
end UnbalancedComposite;
