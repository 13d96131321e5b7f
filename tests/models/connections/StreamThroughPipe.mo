// reference: the sink receives what the source sends
// run:
// expect: received at end = 42 +- 1e-9
model StreamThroughPipe
  connector Port
    Real p;
    flow Real m;
    stream Real h;
  end Port;
  model Source
    Port port(m = -1, h = 42);
  end Source;
  model Sink
    Port port(p = 1, h = 0);
  end Sink;
  Source source;
  Sink sink;
  Real received = actualStream(sink.port.h);
equation
  connect(source.port, sink.port);
end StreamThroughPipe;
