// run: --tstop 2 --interval 0.5 --tolerance 1e-8
// expect: early.v at 1 = 1 +- 1e-7
// expect: early.v at end = 1.25 +- 1e-6
// expect: first.v at end = 1.25 +- 1e-6
// expect: late.v at end = 1.25 +- 1e-6
// reference: by hand. One ampere charges 1 F for a second, and then 4 F.
connector Pin
  Real v;
  flow Real i;
end Pin;

model Capacitor
  parameter Real C = 1;
  Pin p;
  Real v(start = 0);
equation
  v = p.v;
  C*der(v) = p.i;
end Capacitor;

model Source
  Pin p;
equation
  p.i = -1;
end Source;

model Parallel "New states that a connection ties to an old one take its value, wherever they are declared"
  dynamic Capacitor early;
  Capacitor first(v(fixed = true));
  dynamic Capacitor late(C = 2);
  Source source;
equation
  connect(source.p, first.p);
  connect(first.p, early.p);
  connect(first.p, late.p);
statechart
  state Script extends State;
    State One(isInitial = true), Three;
    transition One -> Three guard time >= 1 action
      early := new Capacitor();
      late := new Capacitor();
      add(late);
      add(early);
    end transition;
  end Script;
end Parallel;
