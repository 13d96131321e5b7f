model Line "A transmission line of connected components: flattening and alias removal"
  connector Pin
    Real v;
    flow Real i;
  end Pin;
  partial model TwoPin
    Pin p, n;
    Real v, i;
  equation
    v = p.v - n.v;
    p.i + n.i = 0;
    i = p.i;
  end TwoPin;
  model Resistor
    extends TwoPin;
    parameter Real R;
  equation
    v = R*i;
  end Resistor;
  model Capacitor
    extends TwoPin(v(start = 0, fixed = true));
    parameter Real C;
  equation
    C*der(v) = i;
  end Capacitor;
  model Inductor
    extends TwoPin(i(start = 0, fixed = true));
    parameter Real L;
  equation
    L*der(i) = v;
  end Inductor;
  model Source
    extends TwoPin;
  equation
    v = sin(6*time)^2;
  end Source;
  model Ground
    Pin p;
  equation
    p.v = 0;
  end Ground;

  parameter Integer N = 300;
  Source source;
  Ground ground;
  Resistor r[N](each R = 0.5/N), load(R = 2);
  Inductor l[N](each L = 1/N);
  Capacitor c[N](each C = 1/N);
equation
  connect(source.n, ground.p);
  connect(source.p, r[1].p);
  for k in 1:N loop
    connect(r[k].n, l[k].p);
    connect(l[k].n, c[k].p);
    connect(c[k].n, ground.p);
  end for;
  for k in 2:N loop
    connect(c[k - 1].p, r[k].p);
  end for;
  connect(c[N].p, load.p);
  connect(load.n, ground.p);
  annotation(experiment(StopTime = 10, Interval = 0.02, Tolerance = 1e-6));
end Line;
