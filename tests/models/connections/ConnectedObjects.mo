// reference: the C library. The destructor prints the object, which is its name.
// run: ConnectedObjects
// expect: stderr has \A[^\n]*shared:[^\n]*\n*\Z
// expect: near.size at end = 6 +- 0
// expect: far.size at end = 6 +- 0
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

model ConnectedObjects "one external object is made, shared through connectors, and destroyed once"
  Reader far, near;
  Source source;
equation
  connect(far.port, near.port);
  connect(near.port, source.port);
end ConnectedObjects;
