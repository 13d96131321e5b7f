// reference: the C library. The destructor prints the object, which is its name.
// run: ConnectedObjects
// expect: stderr has \A[^\n]*shared:[^\n]*\n*\Z
// expect: near.size at end = 6 +- 0
// expect: far.size at end = 6 +- 0
// run: InArrays
// expect: sizes[1] at end = 5 +- 0
// expect: sizes[2] at end = 3 +- 0
// run: InDynamicComponent --tstop 2
// expect: stderr has \A[^\n]*shared:[^\n]*\n*\Z
// expect: reader.size at end = 6 +- 0
// run: UnderCondition
// expect: reader.size at end = 6 +- 0
// run: Outliving
// expect: exit 1
// expect: stderr has would outlive
// run: TwoSources
// expect: exit 1
// expect: stderr has each is constructed
// run: NoSource
// expect: exit 1
// expect: stderr has never constructed
class Label
  extends ExternalObject;
  function constructor
    input String name;
    output Label label;
  external "C" label = strstr(name, "");
  end constructor;
  function destructor
    input Label label;
  external "C" perror(label);
  end destructor;
end Label;

function length
  input Label label;
  output Integer count;
external "C" count = strlen(label);
end length;

connector Port
  Label label;
end Port;

model Source
  Port port(label = Label("shared"));
end Source;

model Reader
  Port port;
  Integer size = length(port.label);
end Reader;

model TwoSources
  Source a, b;
equation
  connect(a.port, b.port);
end TwoSources;

model NoSource
  Reader a, b;
equation
  connect(a.port, b.port);
end NoSource;

connector Ports
  Label labels[2];
end Ports;

model InArrays
  model Pair
    Ports ports;
  end Pair;
  Pair source(ports(labels = {Label("three"), Label("one")})), reader;
  Integer sizes[2] = {length(reader.ports.labels[i]) for i in 1:2};
equation
  connect(source.ports, reader.ports);
end InArrays;

model InDynamicComponent
  Source source;
  dynamic Reader reader;
equation
  connect(reader.port, source.port);
statechart
  state Script extends State;
    State Start(isInitial = true), Added;
    transition Start -> Added guard time > 1 action reader := new Reader(); add(reader); end transition;
  end Script;
end InDynamicComponent;

model UnderCondition
  Source source;
  Reader reader;
equation
  if Script.Late.active then
    connect(reader.port, source.port);
  end if;
statechart
  state Script extends State;
    State Start(isInitial = true), Late;
    transition Start -> Late guard time > 0.5 end transition;
  end Script;
end UnderCondition;

model Outliving
  dynamic Source source;
  Reader reader;
equation
  connect(reader.port, source.port);
end Outliving;

model ConnectedObjects "one external object is made, shared through connectors, and destroyed once"
  Reader far, near;
  Source source;
equation
  connect(far.port, near.port);
  connect(near.port, source.port);
end ConnectedObjects;
