// reference: by hand
// run:
// expect: sink.u at end = 2 +- 0
// expect: other.u at end = 2 +- 0
model Break "An heir removes a component and a connection, and wires its own"
  connector In = input Real;
  connector Out = output Real;
  block Source
    parameter Real level;
    Out y = level;
  end Source;
  block Sink
    In u;
  end Sink;
  model Base
    Source first(level = 1), spare(level = 3);
    Sink sink, other;
  equation
    connect(first.y, sink.u);
    connect(spare.y, other.u);
  end Base;
  extends Base(break first, break connect(other.u, spare.y));
  Source second(level = 2);
equation
  connect(second.y, sink.u);
  connect(second.y, other.u);
end Break;
