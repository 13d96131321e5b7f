// run: --tstop 3
// expect: stderr has \A[^\n]*first:[^\n]*\n[^\n]*second:[^\n]*\n*\Z
// expect: holder.size at 0.5 = 5 +- 0
// expect: holder.size at end = 6 +- 0
// reference: the C library. The destructor prints the object, which is its name.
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

model Holder
  parameter String name = "never made";
  Label label = Label(name);
  Integer size = length(label);
end Holder;

model ExternalObjects "Each instance makes its own external objects, and each is destroyed once"
  dynamic Holder holder, unmade;
statechart
  state Script extends State;
    State Start(isInitial = true), First, Second;
    transition Start -> First action holder := new Holder(name = "first"); add(holder); end transition;
    transition First -> Second guard time > 1 action holder := new Holder(name = "second"); add(holder); end transition;
  end Script;
end ExternalObjects;
