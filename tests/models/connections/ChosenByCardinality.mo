// reference: a connected input is 5, and an open one falls back to -1
// run:
// expect: wired.u at end = 5 +- 0
// expect: open.u at end = -1 +- 0
model ChosenByCardinality
  connector In = input Real;
  connector Out = output Real;
  block Sink
    In u;
  equation
    if cardinality(u) == 0 then
      u = -1;
    end if;
  end Sink;
  block Source
    Out y = 5;
  end Source;
  Source source;
  Sink wired, open;
equation
  connect(source.y, wired.u);
end ChosenByCardinality;
