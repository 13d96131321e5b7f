// Each model connects or declares a connector wrongly in one way.
// run: DifferentSizes
// expect: exit 1
// expect: stderr has sides of the connect differ in size
// run: ConnectsClass
// expect: exit 1
// expect: stderr has 'Pin' is a class, and only components can be connected
// run: TooDeep
// expect: exit 1
// expect: stderr has connect reaches only the connectors of this class
// run: TwoSubscripts
// expect: exit 1
// expect: stderr has has 1 dimension, but 2 subscripts
// run: ParameterConnector
// expect: exit 1
// expect: stderr has 'p' cannot be a parameter or a constant
// run: StreamWithoutFlow
// expect: exit 1
// expect: stderr has needs exactly one flow variable
// run: NeitherDeclared
// expect: exit 1
// expect: stderr has neither side of the connect is declared
// run: BusTypesDiffer
// expect: exit 1
// expect: stderr has cannot be connected|differ
// run: AbsentMember
// expect: exit 1
// expect: stderr has 'bus.x' is used, but is not present
// run: NoNode
// expect: exit 1
// expect: stderr has no node of the connection graph

connector Pin
  Real v;
  flow Real i;
end Pin;

model Part
  Pin p;
equation
  p.v = 0;
end Part;

expandable connector Bus
end Bus;

connector Signal = output Real;
connector Flag = input Boolean;

model DifferentSizes
  Part a[2], b[3];
equation
  connect(a.p, b.p);
end DifferentSizes;

model ConnectsClass
  Part a;
equation
  connect(a.p, Pin);
end ConnectsClass;

model TooDeep
  model Box
    Part a;
  end Box;
  Box box;
  Part b;
equation
  connect(box.a.p, b.p);
end TooDeep;

model TwoSubscripts
  Part a[2], b;
equation
  connect(a[1, 1].p, b.p);
end TwoSubscripts;

model ParameterConnector
  parameter Pin p;
end ParameterConnector;

model StreamWithoutFlow
  connector Port
    stream Real h;
  end Port;
  Port a, b;
equation
  connect(a, b);
end StreamWithoutFlow;

model NeitherDeclared
  Bus a, b;
equation
  connect(a.x, b.y);
end NeitherDeclared;

model BusTypesDiffer
  Bus bus;
  Signal s = 1;
  Flag f;
equation
  connect(s, bus.x);
  connect(bus.x, f);
end BusTypesDiffer;

model AbsentMember
  expandable connector Known
    Real x;
  end Known;
  Known bus;
  Real y = bus.x;
end AbsentMember;

model NoNode
  Part a;
equation
  Connections.root(a.p.v);
end NoNode;
