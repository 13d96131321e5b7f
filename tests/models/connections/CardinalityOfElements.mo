// reference: only the second input is connected
// run:
// expect: sink.u[1] at end = -1 +- 0
// expect: sink.u[2] at end = 5 +- 0
model CardinalityOfElements
  connector In = input Real;
  connector Out = output Real;
  block Sink
    In u[2];
  equation
    for i in 1:2 loop
      if cardinality(u[i]) == 0 then
        u[i] = -1;
      end if;
    end for;
  end Sink;
  block Source
    Out y = 5;
  end Source;
  Source source;
  Sink sink;
equation
  connect(source.y, sink.u[2]);
end CardinalityOfElements;
