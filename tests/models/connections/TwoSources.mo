// run: --tstop 1
// expect: exit 1
// expect: stderr has TwoSources\.mo:17:\d+: error: 'a.y' and 'b.y' are connected, but each is a source
model TwoSources
  connector Out = output Real;
  connector In = input Real;
  block Source
    Out y = time;
  end Source;
  block Sink
    In u;
  end Sink;
  Source a, b;
  Sink sink;
equation
  connect(a.y, sink.u);
  connect(b.y, sink.u);
end TwoSources;
