// reference: the flow-weighted mean, (1*10 + 3*30)/4; with no flow at all, the plain mean
// run: --tstop 1
// expect: sink.received at 1 = 25 +- 1e-9
// expect: sink.received at 0 = 20 +- 1e-9
// expect: pair.cold.received at 1 = 30 +- 1e-9
model Mixing "Two streams meet inside a component, and leave by its port"
  connector Port
    Real p;
    flow Real m;
    stream Real h;
  end Port;
  model Source
    parameter Real m, h;
    Port port(m = -m*time, h = h);
    Real received = inStream(port.h);
  end Source;
  model Pair
    Port port;
    Source cold(m = 1, h = 10), hot(m = 3, h = 30);
  equation
    connect(cold.port, port);
    connect(hot.port, port);
  end Pair;
  model Sink
    Port port(p = 1, h = 99);
    Real received = inStream(port.h);
  end Sink;
  Pair pair;
  Sink sink;
equation
  connect(pair.port, sink.port);
end Mixing;
